# Las muestras de memoria.sh: el RSS apilado por clases, con su pico, el PSS de un árbol y los bytes vivos.
# Debajo van los dueños que crecen o, si no hay ninguno, los fallos de página.
# datos muestras: t=* | proceso.RSS | proceso.anónima | proceso.archivo | proceso.compartida | proceso.Swap | proceso.minflt | proceso.majflt | árbol.PSS | árbol.vivos | proceso.procesos | árbol.en_archivos
# datos pico: pico | muestreado | registrado | instante | PSS
# datos ejecucion: ejecución | programa | duración
# datos eje: crecen | en_tiempo
# datos duenos: crecen > dueño * | nombre
# datos puntos: crecen > punto * | x | dueño1 | dueño2 | dueño3

array nombre[3] = ["", "", ""]
duenos = 0; en_tiempo = 0; mayor_dueno = 1
swap = 0; procesos = 0; vivos = 0; archivos = 0
mayor(a, b) = a > b ? a : b
set table $nada
plot "pico.tsv" using (pico = alto(3), registrado = alto(4), cuando = alto(5), pss = alto(6), 0) with table
plot "ejecucion.tsv" using (programa = strcol(3), final = alto(4), 0) with table
plot "muestras.tsv" using (swap = mayor(swap, alto(7)), vivos = mayor(vivos, alto(11)), procesos = mayor(procesos, alto(12)), \
     archivos = mayor(archivos, alto(13))) with table
plot "duenos.tsv" using (duenos = int($2), nombre[duenos] = strcol(3), 0) with table
plot "eje.tsv" using (en_tiempo = alto(3) > 0) with table
plot "puntos.tsv" using (mayor_dueno = mayor(mayor(mayor_dueno, alto(4)), mayor(alto(5), alto(6)))) with table
unset table

paso = final < 1 ? 0.001 : final < 600 ? 1.0 : 60.0
# Lo pedido y nunca tocado puede ser mucho mayor que el RSS: no debe aplastarlo.
tope = mayor(mayor(mayor(pico + swap, registrado), archivos), 1024)
techo = mib(vivos < 3 * tope ? mayor(tope, vivos) : tope) * 1.5
corto(s) = strlen(s) > 30 ? "…" . s[strlen(s) - 28:*] : s

escala = mayor_dueno >= 2**21 ? 2.0**20 : mayor_dueno >= 2**13 ? 2.0**10 : 1.0
unidad = escala == 1 ? "B" : escala == 2**10 ? "KiB" : "MiB"
curva = '(column(3 + n) / escala) with lines linetype OTRA + n title (strlen(nombre[n]) > 80 ? nombre[n][1:79] . "…" : nombre[n])'

# Un programa breve apenas tiene muestras: solo se dibujan sus dueños, petición a petición.
if (duenos > 0 && !en_tiempo) {
    set title sprintf("%s: su mayor dueño llega a %.0f %s", corto(programa), mayor_dueno / escala, unidad)
    set xlabel "peticiones de memoria hechas"
    set ylabel "pedido y vivo (" . unidad . ")"
    set yrange [0:mayor_dueno * 1.25 / escala]
    plot for [n = 1:duenos] "puntos.tsv" using 3:@curva
    exit
}

@arriba
titulo = sprintf("%s: las muestras llegan a %.1f MiB residentes", corto(programa), mib(pico))
if (procesos > 1 && pss > 0) { titulo = sprintf("%s: sus procesos llegan a ocupar %.1f MiB (PSS)", corto(programa), mib(pss)) }
if (pico == 0) { titulo = corto(programa) . " terminó antes de que una muestra lo viera" }
set title titulo
set ylabel "memoria del árbol (MiB)"
set xrange [0:mayor(final, 0.001) * 1.03 / paso]
set yrange [0:techo]
set key horizontal samplen 1.5 width -9 font ",13"
if (pico > 0) { set label 1 "pico" at cuando / paso, mib(pico) center point pointtype 13 pointsize 0.9 offset 0, 1 front }
capa = "filledcurves y1=0 linetype"
plot "muestras.tsv" using ($2 / paso):(mib($3 + $7)) with @capa SWAP title (swap > 0 ? "swap" : ""), \
     "" using ($2 / paso):(mib($4 + $5 + $6)) with @capa ANONIMA title "anónima", \
     "" using ($2 / paso):(mib($5 + $6)) with @capa COMPARTIDA title "compartida", \
     "" using ($2 / paso):(mib($5)) with @capa ARCHIVO title "archivo", \
     "" using ($2 / paso):(mib($3)) with lines linetype RSS title (procesos > 1 ? "suma de RSS" : "RSS"), \
     "" using ($2 / paso):(procesos > 1 ? mib($10) : NaN) with lines linetype PSS linewidth 4 title (procesos > 1 ? "PSS" : ""), \
     "" using ($2 / paso):(mib($11)) with lines linetype VIVOS title (vivos > 0 ? "pedido y vivo" : ""), \
     "" using ($2 / paso):(mib($13)) with lines linetype NUCLEO title (archivos > 0 ? "memfd y tmpfs" : ""), \
     (registrado > 0 ? mib(registrado) : NaN) linetype PICO linewidth 1 dashtype 2 title "registrado (1 proceso)", @suelo

@abajo
unset label 1
set format x "%.10g"
set bmargin at screen 0.11
set yrange [0:1<*]
set xlabel "tiempo (" . (paso < 1 ? "ms" : paso > 1 ? "min" : "s") . ")"
if (duenos > 0) {
    set ylabel "pedido (" . unidad . ")"
    set yrange [0:mayor_dueno * (1.2 + 0.25 * duenos) / escala]
    set key top left vertical Left reverse samplen 1.5 width 0 font ",12"
    plot for [n = 1:duenos] "puntos.tsv" using ($3 / 1000.0 / paso):@curva
} else {
    set ylabel "miles de fallos/s"
    # Las muestras no están a la misma distancia: cada barra cubre su intervalo, y su área son sus fallos.
    t = NaN; fallos = NaN
    plot "muestras.tsv" using (t0 = t, t = $2, antes = fallos, fallos = $8 + $9, tasa = (fallos - antes) / (t - t0) / 1000, t / paso): \
         (0):(t0 / paso):(t / paso):(0):(tasa) with boxxyerror linetype FALLOS, @suelo
}
unset multiplot
