# Para una salida sin receta propia: sus cifras que más cambian, fase a fase (véase general.h).
# datos general

set datafile columnheaders
stats "general.tsv" using 0 nooutput
fases = STATS_records
series = STATS_columns - 1

# Dos series de la misma magnitud comparten color, y se distinguen por la trama.
magnitud(i) = word(magnitudes, i)
color(i) = magnitud(i) eq "OTRA" ? OTRA + i : value(magnitud(i))
vez(i) = magnitud(i) eq "OTRA" ? 1 : int(sum [j = 1:i] (magnitud(j) eq magnitud(i)))
array trama = [3, 4, 1, 5, 2]
trazo(i) = texto ? i : color(i)

set title fases > 1 ? "Las medidas que más cambian" : "Las mayores medidas"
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
centro(i) = column(0) + (i - (series + 1) / 2.0) * ancho
# Si caben, las cifras: sin ellas, una barra muy baja parece un cero, y un cero, un NA.
valor(x) = x != x || fases * series > (texto ? 12 : 20) ? "" : sprintf(abs(x) < 10 && x != int(x) ? "%.1f" : "%.0f", x)

if (fases <= 12) {
    plot for [i = 1:series] "general.tsv" using (centro(i)):i + 1 \
             with boxes linetype trazo(i) fill pattern trama[vez(i)] border title columnheader(i + 1), \
         for [i = 1:series] "" using (centro(i)):i + 1:(valor(column(i + 1))) @rotulos, @nombres
} else {
    plot for [i = 1:series] "general.tsv" using 0:i + 1 with lines linetype trazo(i) dashtype vez(i) title columnheader(i + 1), \
         "" every cada using (column(0) * cada):(0):xticlabels(1) with dots notitle
}
