# datos curva: curva > * | secuencia54 | secuencia55 | dispersa54 | dispersa55
# datos lua54: puntos en Lua 5.4 > * | secuencia | dispersa
# datos lua55: puntos en Lua 5.5 > * | secuencia | dispersa
# datos registros: registros > * | por_elemento
# datos vectores: vectores > * | por_elemento

set multiplot
set title hallazgo("Un elemento más puede duplicar la tabla")
set size 0.66, 1
set bmargin 5
set xlabel "elementos (líneas: el modelo; puntos: medido en Lua)"
set ylabel "bytes por elemento"
set logscale x 2
set xrange [60:2200]
set yrange [0:66]
plot "curva.tsv" using 2:5 with lines linetype OTRA + 3 linewidth 4 title "hash, 5.4", \
     "" using 2:6 with lines linetype OTRA + 1 linewidth 1.5 title "hash, 5.5 (casi igual)", \
     "" using 2:3 with lines linetype OTRA + 2 title "array, 5.4", \
     "" using 2:4 with lines linetype OTRA + 4 title "array, 5.5", \
     "lua54.tsv" using 2:4 with points linetype OTRA + 3 pointsize 1.4 notitle, \
     "" using 2:3 with points linetype OTRA + 2 notitle, \
     "lua55.tsv" using 2:4 with points linetype OTRA + 1 pointsize 0.7 notitle, \
     "" using 2:3 with points linetype OTRA + 4 notitle

set title respaldada ? "Los vectores ahorran" : ""
set origin 0.66, 0
set size 0.34, 1
unset logscale x
if (texto) { unset ylabel; set lmargin 6 }
set xlabel "un millón de (x, y, z)"
set xrange [-0.5:1.5]
set yrange [0:215]
set boxwidth 0.25
plot "registros.tsv" using (x(1, 2)):3 with boxes linetype OTRA + 5 title "registros", \
     "" using (x(1, 2)):3:(cifra($3)) @rotulos, \
     "vectores.tsv" using (x(2, 2)):3 with boxes linetype OTRA + 1 title "vectores", \
     "" using (x(2, 2)):3:(cifra($3)) @rotulos, @nombres
unset multiplot
