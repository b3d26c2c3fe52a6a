# datos sumas: * | suma.RSS | suma.PSS | suma.USS

rss = pss = NaN
set table $nada
plot "sumas.tsv" every ::0::0 using (rss = mib($3), pss = mib($4)) with table
unset table
set title hallazgo(sprintf("Los RSS suman %.0f MiB, pero la RAM ocupada es la suma de PSS: %.0f MiB", rss, pss))
set ylabel "suma (MiB)"
set xlabel "fase (cada barra suma todos sus procesos)"
@barras
set offsets 0, 0, graph 0.3, 0
set xrange [-0.6:3.9]

# Las dos fases del fork ocurren entre las otras dos, pero son otro experimento: van aparte.
array sitio = [0, 2.3, 3.3, 1]
x(i, n) = sitio[int(column(0)) % 4 + 1] + (i - 2) * 0.27
set arrow from 1.65, graph 0 to 1.65, graph 0.9 nohead linetype black dashtype 3
set label "una región común" at 0.5, graph 0.88 center
set label "otro experimento: un padre y su hijo" at 2.8, graph 0.88 center
plot "sumas.tsv" using (x(1, 3)):(mib($3)) with boxes linetype RSS title "RSS", \
     "" using (x(2, 3)):(mib($4)):xticlabels(1) with boxes linetype PSS title "PSS", \
     "" using (x(3, 3)):(mib($5)) with boxes linetype USS title "USS", \
     for [i = 1:3] "" using (x(i, 3)):(mib(column(i + 2))):(cifra(mib(column(i + 2)))) @rotulos
