# datos fases: * | proceso 1.RSS | proceso 1.PSS | proceso 1.USS

set title hallazgo("El RSS no ve con quién se comparte; el PSS y el USS, sí")
set ylabel "proceso 1 (MiB)"
set xlabel "fase (las dos centrales son otra pareja de procesos)"
@barras
plot "fases.tsv" using (x(1, 3)):(mib($3)) with boxes title "RSS", \
     "" using (x(2, 3)):(mib($4)):xticlabels(1) with boxes title "PSS", \
     "" using (x(3, 3)):(mib($5)) with boxes title "USS", \
     for [i = 1:3] "" using (x(i, 3)):(mib(column(i + 2))):(cifra(mib(column(i + 2)))) @rotulos
