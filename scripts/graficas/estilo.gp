# El aspecto común de todas las gráficas. «noenhanced» deja en paz los _ y los ^ de los nombres.
set encoding utf8
texto = formato eq "texto"
if (formato eq "svg") { set terminal svg size 900,620 dynamic noenhanced font "sans-serif,14" background "white" }
if (formato eq "png") { set terminal pngcairo size 1350,930 noenhanced font "sans,15" linewidth 1.5 pointscale 1.5 }
if (texto) { set terminal dumb size 120,44 noenhanced }

set datafile separator tab

# Cada magnitud tiene su color y su punto, los mismos en todas las gráficas: «linetype RSS».
# Los siete primeros son de la paleta de Okabe e Ito, que se distingue con daltonismo.
# En texto solo hay siete trazos, que se repiten: las que salen juntas no distan un múltiplo de 7.
RSS = 1;         set linetype RSS         linecolor rgb "#0072B2" linewidth 2.5 pointtype 7
VIRTUAL = 2;     set linetype VIRTUAL     linecolor rgb "#E69F00" linewidth 2.5 pointtype 5
FALLOS = 3;      set linetype FALLOS      linecolor rgb "#009E73" linewidth 2.5 pointtype 9
HEAP = 4;        set linetype HEAP        linecolor rgb "#D55E00" linewidth 2.5 pointtype 13
ANONIMA = 5;     set linetype ANONIMA     linecolor rgb "#56B4E9" linewidth 2.5 pointtype 11
PSS = 6;         set linetype PSS         linecolor rgb "#CC79A7" linewidth 2.5 pointtype 15
PICO = 7;        set linetype PICO        linecolor rgb "#000000" linewidth 2.5 pointtype 13
USS = 10;        set linetype USS         linecolor rgb "#882255" linewidth 2.5 pointtype 9
ARCHIVO = 9;     set linetype ARCHIVO     linecolor rgb "#DDCC77" linewidth 2.5 pointtype 5
COMPARTIDA = 13; set linetype COMPARTIDA  linecolor rgb "#332288" linewidth 2.5 pointtype 15
SWAP = 11;       set linetype SWAP        linecolor rgb "#999999" linewidth 2.5 pointtype 6
MAYORES = 14;    set linetype MAYORES     linecolor rgb "#00432F" linewidth 2.5 pointtype 11
VIVOS = 12;      set linetype VIVOS       linecolor rgb "#BBCC33" linewidth 2.5 pointtype 9
TABLAS = 17;     set linetype TABLAS      linecolor rgb "#AA4499" linewidth 2.5 pointtype 13
NUCLEO = 20;     set linetype NUCLEO      linecolor rgb "#8C510A" linewidth 2.5 pointtype 5
# Lo que no es ninguna de ellas (un tiempo, un método, una función) usa de OTRA + 1 a OTRA + 5.
OTRA = 25
set linetype OTRA + 1 linecolor rgb "#4D5B6B" linewidth 2.5 pointtype 7
set linetype OTRA + 2 linecolor rgb "#EE8877" linewidth 2.5 pointtype 5
set linetype OTRA + 3 linecolor rgb "#88CCBB" linewidth 2.5 pointtype 9
set linetype OTRA + 4 linecolor rgb "#9988DD" linewidth 2.5 pointtype 13
set linetype OTRA + 5 linecolor rgb "#C9B29B" linewidth 2.5 pointtype 11

set border 3 linecolor rgb "#444444"
set tics nomirror out scale 0.5
if (!texto) { set grid ytics linetype 1 linewidth 0.5 linecolor rgb "#DDDDDD" }
set style fill solid 1 noborder
set key top left Left reverse samplen 3
set title font ",17"
# En texto, el rótulo del eje y no gira: necesita su margen.
if (texto) { set lmargin 27; set ylabel norotate offset -9, 0 }
set format y "%.10g"
set format x "%.10g"

# El título de una gráfica dice lo que demuestra, pero solo si la salida cumple sus rangos.
hallazgo(titulo) = respaldada ? titulo : "Medidas que no cumplen sus rangos"

mib(kib) = kib / 1024.0
# Un NA no se rotula: es un hueco.
cifra(x) = x == x ? sprintf("%.0f", x) : ""
# gnuplot 5.4 se cae si el único rótulo de una serie está a la altura de un NA: «alto» lo baja al suelo.
alto(n) = strcol(n) eq "NaN" ? 0 : column(n)
rotulo(n, unidad) = strcol(n) eq "NaN" ? "" : cifra(column(n) / unidad)

# Dos paneles, uno sobre otro, con el mismo eje x: «@arriba», un plot, «@abajo» y otro plot.
margenes = "set lmargin at screen (texto ? 0.22 : 0.11); set rmargin at screen 0.98; if (!texto) { set ylabel offset -1.2, 0 }"
arriba = "set multiplot; eval margenes; set bmargin at screen 0.44; set format x ''"
abajo = "unset title; unset key; set tmargin at screen 0.39; set bmargin at screen 0.19"

# gnuplot se niega a dibujar un panel donde todo es NA; con «@suelo» como última serie, sale vacío.
suelo = "0 linecolor rgb '#444444' linewidth 1 notitle"
set yrange [0:1<*]

# Barras agrupadas: «@barras», y la serie i de n va en x(i, n), con su cifra encima si usa «@rotulos».
barras = "set boxwidth 0.25; set offsets 0.3, 0.3, graph 0.2, 0; set key horizontal; set bmargin 7; set xlabel offset 0, -2"
x(i, n) = column(0) + (i - (n + 1) / 2.0) * 0.27
rotulos = "with labels offset 0, (texto ? 1 : 0.6) notitle"
nombres = "'' using 0:(0):xticlabels(1) with dots notitle"
