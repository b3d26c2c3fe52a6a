# datos fases: * | smaps.Rss | smaps.coste | smaps_rollup.coste | status.coste | statm.coste | getrusage.coste

# Los tres contadores se confunden con el eje: la leyenda da sus cifras.
array fuente = ["smaps", "smaps_rollup", "status", "statm", "getrusage"]
array leyenda[5]
coste(us) = us != us ? "NA" : sprintf(us < 100 ? "%.1f" : "%.0f", us)
set table $nada
do for [i = 1:5] {
    primero = ultimo = NaN
    plot "fases.tsv" every ::0::2 using (ultimo = column(i + 3), primero = $0 > 0 ? primero : ultimo) with table
    leyenda[i] = fuente[i] . ": de " . coste(primero) . " a " . coste(ultimo) . " µs"
}
unset table

set title hallazgo("Recorrer las páginas cuesta más cuantas más hay; leer un contador, no")
set xlabel "RSS del proceso (MiB)"
set ylabel "µs por lectura"
set xrange [0:*]
set offsets 0, 0, graph 0.15, 0
plot for [i = 1:5] "fases.tsv" every ::0::2 using (mib($3)):(column(i + 3)) \
     with linespoints linetype OTRA + i title leyenda[i], @suelo
