# datos solo: región * > PID * | RSS | PSS | USS
# datos pareja: dos procesos * > PID * | RSS | PSS | USS

set title hallazgo("La memoria privada sube las tres cifras por igual; la compartida las separa")
set ylabel "memoria (MiB)"
@barras
set bmargin 4
set xtics ("región privada\nsin tocar" 0, "región privada\nescrita" 1, "uno de dos que\ncomparten otra" 2, "su compañero" 3)
array datos = ["solo.tsv", "pareja.tsv"]
array medida = ["RSS", "PSS", "USS"]
array color = [RSS, PSS, USS]
plot for [d = 1:2] for [i = 1:3] datos[d] using (2 * (d - 1) + x(i, 3)):(mib(column(i + 2))) \
         with boxes linetype color[i] title d > 1 ? "" : medida[i], \
     for [d = 1:2] for [i = 1:3] datos[d] using (2 * (d - 1) + x(i, 3)):(mib(column(i + 2))):(cifra(mib(column(i + 2)))) @rotulos
