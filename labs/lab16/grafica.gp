# datos fases: * | región.presentes | smaps.RSS | región.exclusivas

set title hallazgo("Una página presente puede no contar en el RSS, y una del RSS, no ser exclusiva")
set ylabel "región (MiB)"
set xlabel "fase (las de fork y del hijo miran otra región)"
@barras
en_mib(i) = i == 2 ? mib(column(4)) : column(i + 2) * p_pagina / 1048576.0
# Las ocho primeras fases son las de la lección.
plot "fases.tsv" every ::0::7 using (x(1, 3)):(en_mib(1)) with boxes linetype OTRA + 3 title "presentes (pagemap)", \
     "" every ::0::7 using (x(2, 3)):(en_mib(2)):xticlabels(1) with boxes linetype RSS title "RSS (smaps)", \
     "" every ::0::7 using (x(3, 3)):(en_mib(3)) with boxes linetype USS title "exclusivas, el USS", \
     for [i = 1:3] "" every ::0::7 using (x(i, 3)):(en_mib(i)):(en_mib(i) == en_mib(i) ? sprintf("%g", en_mib(i)) : "") @rotulos
