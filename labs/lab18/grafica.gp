# datos tablas: páginas * | ΔRss | ΔVmPTE

@barras
set title hallazgo("Con el mismo RSS, las páginas dispersas cuestan otro tanto en tablas")
set ylabel "aumento (KiB)"
set xlabel "cómo se tocan" offset 0, -0.5
set xrange [-0.3:1.3]
plot "tablas.tsv" using (x(1, 2)):3 with boxes linetype RSS title "páginas (Rss)", \
     "" using (x(2, 2)):4 with boxes linetype TABLAS title "tablas de páginas (VmPTE)", \
     "" using (x(1, 2)):(alto(3)):(rotulo(3, 1)) @rotulos, \
     "" using (x(2, 2)):(alto(4)):(rotulo(4, 1)) @rotulos, @nombres
