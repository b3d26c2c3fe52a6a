# datos fases: * | grupo.anon | grupo.shmem | grupo.file | grupo.slab | proceso.Rss | lectura.disco

@arriba
set title hallazgo("El grupo se llena hasta su límite, y el RSS del proceso no lo dice")
set ylabel "memoria (MiB)"
set xrange [-0.5:7.5]
set offsets 0, 0, graph 0.35, 0
set key horizontal
set boxwidth 0.55
plot "fases.tsv" using 0:(mib($3 + $5 + $6)) with boxes linetype NUCLEO title "slab", \
     "" using 0:(mib($3 + $5)) with boxes linetype ARCHIVO title "caché", \
     "" using 0:(mib($3 + $4)) with boxes linetype COMPARTIDA title "memfd", \
     "" using 0:(mib($3)) with boxes linetype ANONIMA title "anónima", \
     "" using ($0 + 0.38):(mib($7)) with points linetype RSS title "Rss", \
     mib(p_limite / 1024) linetype PICO linewidth 1 dashtype 2 title "límite"

@abajo
set ylabel "leído del\ndisco (MiB)"
if (!texto) { set xlabel "fase" offset 0, -1.6 }
set offsets 0, 0, graph 0.25, 0
set ytics (0)
set xtics font ",11"
plot "fases.tsv" using 0:(mib(alto(8))):xticlabels(1) with boxes linetype OTRA + 1, \
     "" using 0:(mib(alto(8))):(rotulo(8, 1024)) @rotulos, @suelo
unset multiplot
