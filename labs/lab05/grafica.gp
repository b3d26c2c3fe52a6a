# datos fases: * | VmSize | Rss

set title hallazgo("Las pilas y las arenas inflan el tamaño virtual, y apenas la RAM")
set ylabel "memoria (MiB)"
set xlabel "fase"
@barras
plot "fases.tsv" using (x(1, 2)):(mib($3)) with boxes linetype VIRTUAL title "virtual (VmSize)", \
     "" using (x(2, 2)):(mib($4)) with boxes linetype RSS title "residente (Rss)", \
     for [i = 1:2] "" using (x(i, 2)):(mib(column(i + 2))):(cifra(mib(column(i + 2)))) @rotulos, @nombres
