# datos muestras: t=* | fallos.todos | Δfallos.todos | proceso.minflt | Δproceso.minflt | proceso.RSS

# Si hay un proceso, sus fallos y su RSS; si no, los fallos de toda la máquina.
total = 3; final = 0; n = 0
set table $nada
plot "muestras.tsv" using (total = strcol(5) ne "NaN" ? 5 : total, n = n + 1, final = $2) with table
unset table
con_proceso = total == 5
puntos = n > 60 ? 0 : 0.7

@arriba
set title hallazgo("El total solo dice cuántos fallos hubo; los cambios dicen cuándo")
set xrange [0:(final > 0 ? final : 1) * 1.03]
set offsets 0, 0, graph 0.05, 0
unset key
if (con_proceso) {
    set bmargin at screen 0.66
    set ylabel "suma de RSS\n(MiB)"
    plot "muestras.tsv" using 2:(mib($7)) with linespoints linetype RSS pointsize puntos, @suelo
    unset title
    set tmargin at screen 0.62
    set bmargin at screen 0.39
}
set ylabel (con_proceso ? "fallos del proceso" : "fallos de la máquina") . "\n(miles, en total)"
plot "muestras.tsv" using 2:(column(total) / 1000) with linespoints linetype FALLOS pointsize puntos, @suelo

@abajo
set format x "%.10g"
set tmargin at screen 0.35
set bmargin at screen 0.11
set xlabel "tiempo (s)"
set ylabel "miles de fallos\nen cada intervalo"
plot "muestras.tsv" using 2:(column(total + 1) / 1000) with impulses linetype FALLOS linewidth n > 60 ? 2 : 8, @suelo
unset multiplot
