# datos fases: * | smaps.Rss | smaps.coste | smaps_rollup.coste | status.coste | statm.coste | getrusage.coste

set title hallazgo("Leer un contador cuesta siempre igual; recorrer las páginas, más cuantas más hay")
set xlabel "RSS del proceso (MiB)"
set ylabel "µs por lectura,\nescala logarítmica"
set logscale y
set yrange [*:*]
set xrange [0:*]
set key outside right top
array fuente = ["smaps", "smaps_rollup", "status", "statm", "getrusage"]
plot for [i = 1:5] "fases.tsv" every ::0::2 using (mib($3)):(column(i + 3)) with linespoints title fuente[i]
