# Para una salida sin receta propia: sus cifras que más cambian, fase a fase (véase general.h).
# datos general

set datafile columnheaders
stats "general.tsv" using 0 nooutput
fases = STATS_records
series = STATS_columns - 1

set title "Las medidas que más cambian"
set ylabel unidad_general
set xlabel "fase"
set key horizontal
set yrange [*<0:1<*]
set bmargin 7
set xlabel offset 0, -2
set offsets 0, 0, graph 0.3, 0
set xrange [-0.6:fases - 0.4]
ancho = 0.8 / series
set boxwidth ancho * 0.9
cada = int((fases + 7) / 8)

if (fases <= 12) {
    plot for [i = 1:series] "general.tsv" using (column(0) + (i - (series + 1) / 2.0) * ancho):i + 1 \
             with boxes linetype i title columnheader(i + 1), @nombres
} else {
    plot for [i = 1:series] "general.tsv" using 0:i + 1 with lines linetype i title columnheader(i + 1), \
         "" every cada using (column(0) * cada):(0):xticlabels(1) with dots notitle
}
