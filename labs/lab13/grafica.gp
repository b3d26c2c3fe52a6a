# datos muestras: t=* | fallos.todos | Δfallos.todos | proceso.minflt | Δproceso.minflt

# Si hay un proceso, sus fallos; si no, los de toda la máquina.
total = 3; final = 0; n = 0
set table $nada
plot "muestras.tsv" using (total = strcol(5) ne "NaN" ? 5 : total, n = n + 1, final = $2) with table
unset table

@arriba
set title hallazgo("El total solo dice cuántos fallos hubo; los cambios dicen cuándo")
set ylabel (total == 5 ? "fallos del proceso" : "fallos de la máquina") . "\n(miles, acumulados)"
set xrange [0:(final > 0 ? final : 1) * 1.03]
set offsets 0, 0, graph 0.05, 0
unset key
plot "muestras.tsv" using 2:(column(total) / 1000) with linespoints linetype 1 pointsize n > 60 ? 0 : 0.7, @suelo

@abajo
set format x "%.10g"
set bmargin at screen 0.11
set xlabel "tiempo (s)"
set ylabel "miles de fallos\nen cada intervalo"
plot "muestras.tsv" using 2:(column(total + 1) / 1000) with impulses linetype 4 linewidth n > 60 ? 2 : 8, @suelo
unset multiplot
