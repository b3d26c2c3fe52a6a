# datos contadores: tres contadores | simple | ensanchado | atomico | esperados
# datos comun: un static * > * | nuevos
# datos propio: un estado * > * | nuevos

set multiplot
set title hallazgo("Solo el atómico es exacto siempre")
set size 0.5, 1
set bmargin 5
set xlabel "contador"
set ylabel "fallos contados"
set xrange [0.4:3.6]
set offsets 0, 0, graph 0.25, 0
set boxwidth 0.6
set xtics ("simple" 1, "ensanchado" 2, "atómico" 3)
plot for [i = 1:3] "contadores.tsv" using (i):i + 2 with boxes linetype FALLOS notitle, \
     "" using (0.4):6:(3.2):(0) with vectors nohead linetype black dashtype 2 title "los que hubo", \
     for [i = 1:3] "" using (i):(alto(i + 2)):(rotulo(i + 2, 1)) @rotulos

set title respaldada ? "Un static común esconde fallos" : ""
set origin 0.5, 0
set xlabel "observador y mirada"
set ylabel "fallos nuevos"
if (texto) { set lmargin 18; set ylabel offset -2, 0 }
set xrange [-0.6:*]
set offsets 0, 0.3, graph 0.25, 0
set boxwidth 0.36
unset xtics
set xtics nomirror out scale 0.5
plot "comun.tsv" using ($0 - 0.19):3 with boxes linetype OTRA + 2 title "con un static común", \
     "propio.tsv" using ($0 + 0.19):3 with boxes linetype FALLOS title "con su propio estado", \
     "" using 0:(0):xticlabels(strcol(1)[1:1] . cifra($2)) with dots notitle, @suelo
unset multiplot
