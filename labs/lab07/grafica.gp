# datos fases: * | VmSize | Rss | maxrss | Δminflt

# El listado del curso no da VmSize.
stats "fases.tsv" using (strcol(3) ne "NaN") name "virtual" nooutput

@arriba
set title hallazgo("Reservar no ocupa RAM: cada página llega con su primera escritura")
set ylabel "memoria (MiB)"
set xrange [-0.5:6.5]
set offsets 0, 0, graph 0.2, 0
set key horizontal
set boxwidth 0.25
plot "fases.tsv" using (x(1, 2)):(mib($3)) with boxes linetype VIRTUAL title (virtual_sum > 0 ? "virtual (VmSize)" : ""), \
     "" using (x(2, 2)):(mib($4)) with boxes linetype RSS title "residente (Rss)", \
     "" using (x(2, 2)):(mib($5)) with points linetype PICO pointsize (formato eq "svg" ? 0.9 : 1.3) title "pico (maxrss)"

@abajo
set ylabel "fallos menores\nen la fase"
if (!texto) { set xlabel "fase" offset 0, -1.6 }
set offsets 0, 0, graph 0.25, 0
set ytics (0)
plot "fases.tsv" using 0:6:xticlabels(1) with boxes linetype FALLOS, \
     "" using 0:6:(cifra($6)) @rotulos, @suelo
unset multiplot
