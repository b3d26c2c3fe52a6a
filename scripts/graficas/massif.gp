# La salida de leer_massif: la memoria de cada dueño, apilada, y el pico.
# datos curva: curva > * | tiempo | heap | extra | pilas | dueño1 | dueño2 | dueño3 | dueño4 | dueño5
# datos duenos: pico > dueño * | función
# datos perfil:  | modo | eje
# datos marca: pico | marcada

# Los nombres pasan de los datos a variables: así nunca forman parte de un comando.
array nombre[5] = ["", "", "", "", ""]
duenos = 0; marcada = -1
set table $nada
plot "perfil.tsv" using (modo = strcol(3), eje = strcol(4), 0) with table
plot "duenos.tsv" using (duenos = int($2), nombre[duenos] = strcol(3), 0) with table
plot "marca.tsv" using (marcada = strcol(3) eq "NaN" ? -1 : $3) with table
pico = -1; falso = -1; huecos = 0; con_pilas = 0
plot "curva.tsv" using (total = $4 + $5 + $6, total > pico ? (pico = total, cuando = $3, pedido = $4 + $6) : 0, \
                        $2 == marcada ? (falso = total, cuando_falso = $3, pedido_falso = $4 + $6) : 0, \
                        huecos = huecos + (strcol(7) eq "NaN"), con_pilas = con_pilas || $6 > 0, final = $3) with table
unset table

# Una sola unidad para el título, los rótulos y los dos ejes.
escala = pico >= 2**23 ? 2.0**20 : pico >= 2**17 ? 2.0**10 : 1.0
unidad = escala == 1 ? "B" : escala == 2**10 ? "KiB" : "MiB"
tamano(bytes) = sprintf(unidad eq "MiB" ? "%.1f %s" : "%.0f %s", bytes / escala, unidad)
paginas = modo eq "páginas"
corto(s) = strlen(s) > 44 ? s[1:43] . "…" : s
# El mayor va encima: suele ser el que cambia, y así no deforma a los demás.
techo(n) = (sum [i = n:duenos] column(6 + i)) / escala

set title hallazgo(sprintf(paginas ? "Las páginas mapeadas llegan a %s" : \
                           con_pilas ? "En el pico hay %s, entre el heap y las pilas" : "En el pico hay %s pedidos al heap", tamano(pedido)))
set ylabel (paginas ? "páginas mapeadas" : con_pilas ? "heap y pilas" : "heap") . " (" . unidad . ")"
paso = eje eq "B" ? escala : 1.0
millones = final / paso >= 1e7
paso = millones ? paso * 1e6 : paso
set xlabel "tiempo (" . (millones ? "millones de " : "") . \
    (eje eq "B" ? unidad . " pedidos y liberados" : eje eq "i" ? "instrucciones" : "milisegundos") . ")"
set xrange [0:(final > 0 ? final : 1) * 1.04 / paso]
set yrange [0:(pico > 0 ? pico : 1) * 1.15 / escala]
set key below left vertical maxcolumns 1 height 1
set label "pico" at cuando / paso, pico / escala center point linetype PICO pointsize 1.3 offset 0, 1.2 front

# Si solo algunas instantáneas traen árbol, unirlas inventaría lo que hay entre ellas: van como barras.
capa = huecos || texto ? "impulses" : "filledcurves y1=0"
# Si la marca de Massif queda casi en el pico, su rótulo pisaría el otro y no diría nada.
if (falso >= 0 && falso < 0.95 * pico) {
    lado = cuando_falso > final / 2 ? "right" : "left"
    eval 'set label "Massif marcó este: " . tamano(pedido_falso) at cuando_falso / paso, falso / escala ' . lado . \
         ' point linetype PICO pointtype 12 pointsize 1.6 offset 0, 1.2 front'
}
plot for [n = 1:duenos] "curva.tsv" using ($3 / paso):(techo(n)) with @capa linetype OTRA + n linewidth 9 title corto(nombre[n]), \
     "curva.tsv" using ($3 / paso):(($4 + $5 + $6) / escala) with lines linetype (paginas ? VIRTUAL : HEAP) \
     title con_pilas ? "total, con las pilas" : "total"
