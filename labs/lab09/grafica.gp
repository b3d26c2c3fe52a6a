# datos casos: tabla > * | vivos | Rss | heap | páginas

set title hallazgo("El pool no existe para el heap de Massif, y en su modo páginas cuenta entero")
set ylabel "memoria (MiB)"
set xlabel "caso (cada uno incluye a los anteriores)"
@barras
set xlabel offset 0, -1
set boxwidth 0.2
x(i, n) = column(0) + (i - 2.5) * 0.22
array serie = ["bytes vivos", "RSS nativo", "Massif: heap", "Massif: páginas"]
array color = [VIVOS, RSS, HEAP, VIRTUAL]
plot for [i = 1:4] "casos.tsv" using (x(i, 4)):(mib(column(i + 2))) with boxes linetype color[i] title serie[i], \
     for [i = 1:4] "" using (x(i, 4)):(mib(column(i + 2))):(cifra(mib(column(i + 2)))) @rotulos, @nombres
