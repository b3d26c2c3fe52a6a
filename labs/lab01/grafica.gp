# datos fases: * | vivos | asignador | residente

set title hallazgo("Liberar no es devolver: los bytes vivos pueden bajar sin que baje la RAM")
set ylabel "memoria (MiB)"
set xlabel "fase"
@barras
plot "fases.tsv" using (x(1, 3)):(mib($3)) with boxes linetype VIVOS title "bytes vivos", \
     "" using (x(2, 3)):(mib($4)) with boxes linetype HEAP title "en manos del asignador", \
     "" using (x(3, 3)):(mib($5)) with boxes linetype RSS title "residente", \
     for [i = 1:3] "" using (x(i, 3)):(mib(column(i + 2))):(cifra(mib(column(i + 2)))) @rotulos, @nombres
