# datos fases: * | RssAnon | RssShmem | RssFile | Δminflt | Δmajflt

@arriba
set title hallazgo("Leer memoria anónima nunca escrita causa fallos, pero no sube el RSS")
set ylabel "RSS del proceso (MiB)"
set xrange [-0.5:8.5]
set offsets 0, 0, graph 0.15, 0
set key horizontal
set boxwidth 0.55
plot "fases.tsv" using 0:(mib($3 + $4 + $5)) with boxes linetype ARCHIVO title "archivo", \
     "" using 0:(mib($3 + $4)) with boxes linetype COMPARTIDA title "compartida", \
     "" using 0:(mib($3)) with boxes linetype ANONIMA title "anónima", @suelo

@abajo
set key top right horizontal
set ylabel "fallos\nen la fase"
if (!texto) { set xlabel "fase" offset 0, -1.6 }
set offsets 0, 0, graph 0.35, 0
set ytics (0)
set xtics font ",11"
plot "fases.tsv" using 0:($6 + $7):xticlabels(1) with boxes linetype MAYORES title "mayores", \
     "" using 0:6 with boxes linetype FALLOS title "menores", \
     "" using 0:($6 + $7):(cifra($6 + $7)) @rotulos, @suelo
unset multiplot
