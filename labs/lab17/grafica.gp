# datos fases: * | región.Rss | región.Anonymous | región.Swap | Δmajflt

@arriba
set title hallazgo("Lo limpio sale de la RAM sin más; lo anónimo, solo si hay swap")
set ylabel "región (MiB)"
set xrange [-0.5:8.5]
set offsets 0, 0, graph 0.2, 0
set key horizontal
set boxwidth 0.55
plot "fases.tsv" using 0:(mib($3 + $5)) with boxes linetype SWAP title "en swap", \
     "" using 0:(mib($3)) with boxes linetype ARCHIVO title "de archivo", \
     "" using 0:(mib($4)) with boxes linetype ANONIMA title "anónima", @suelo

@abajo
set ylabel "fallos mayores\nen la fase"
if (!texto) { set xlabel "fase" offset 0, -1.6 }
set offsets 0, 0, graph 0.25, 0
set ytics (0)
set xtics font ",11"
plot "fases.tsv" using 0:6:xticlabels(1) with boxes linetype MAYORES, \
     "" using 0:6:(cifra($6)) @rotulos, @suelo
unset multiplot
