# datos sumas: con * | modelo.RSS | modelo.PSS | medido.RSS | medido.PSS

set title hallazgo("Sumar RSS cuenta la región común una vez por proceso; sumar PSS, una sola")
set xlabel "procesos"
set ylabel "suma de todos (MiB)"
set xrange [0.5:8.5]
set xtics 1
plot "sumas.tsv" using 2:3 with lines linetype RSS title "RSS según el modelo", \
     "" using 2:5 with points linetype RSS pointsize 1.6 title "RSS medido en el laboratorio 03", \
     "" using 2:4 with lines linetype PSS title "PSS según el modelo: la RAM ocupada", \
     "" using 2:6 with points linetype PSS pointsize 1.6 title "PSS medido en el laboratorio 03"
