# datos propio: región * | Rss | maxrss
# datos breve: un pico entre * | hijo.después | hijo.maxrss
# datos heredado: un padre * | cat.VmHWM | cat.maxrss

set title hallazgo("maxrss recuerda lo que ya no se ve, y hasta lo que fue de otro")
set ylabel "memoria (MiB)"
set xlabel "fase"
@barras
array datos = ["propio.tsv", "breve.tsv", "heredado.tsv"]
array sitio = [0, 2, 3]
plot for [d = 1:2] datos[d] using (sitio[d] + x(1, 2)):(mib($3)) with boxes linetype RSS title d > 1 ? "" : "RSS al mirar", \
     datos[3] using (sitio[3] + x(1, 2)):(mib($3)) with boxes linetype PICO fill empty border title "VmHWM (solo cat)", \
     for [d = 1:3] datos[d] using (sitio[d] + x(2, 2)):(mib($4)) with boxes linetype PICO title d > 1 ? "" : "maxrss", \
     for [d = 1:3] for [i = 1:2] datos[d] using (sitio[d] + x(i, 2)):(mib(alto(i + 2))):(rotulo(i + 2, 1024)) @rotulos, \
     for [d = 1:3] datos[d] using (sitio[d] + $0):(0):xticlabels(1) with dots notitle
