# datos fases: * | vivos | asignador | residente

set title hallazgo("Liberar no es devolver: la RAM solo baja cuando quedan páginas enteras libres")
set ylabel "memoria (MiB)"
set xlabel "fase"
@barras
plot "fases.tsv" using (x(1, 3)):(mib($3)) with boxes linetype 3 title "bytes vivos", \
     "" using (x(2, 3)):(mib($4)) with boxes linetype 2 title "en manos del asignador", \
     "" using (x(3, 3)):(mib($5)) with boxes linetype 1 title "residente", \
     for [i = 1:3] "" using (x(i, 3)):(mib(column(i + 2))):(cifra(mib(column(i + 2)))) @rotulos, @nombres
