# La salida de leer_massif: la memoria de cada dueño, apilada, y el pico.
# datos curva: curva > * | tiempo | heap | extra | pilas | dueño1 | dueño2 | dueño3 | dueño4 | dueño5
# datos duenos: pico > dueño * | función
# datos perfil:  | modo | eje

# Los nombres pasan de los datos a variables: así nunca forman parte de un comando.
array nombre[5] = ["", "", "", "", ""]
duenos = 0
set table $nada
plot "perfil.tsv" using (modo = strcol(3), eje = strcol(4), 0) with table
plot "duenos.tsv" using (duenos = int($2), nombre[duenos] = strcol(3), 0) with table
pico = -1; huecos = 0; con_pilas = 0
plot "curva.tsv" using (total = $4 + $5 + $6, total > pico ? (pico = total, cuando = $3, pedido = $4) : 0, \
                        huecos = huecos + (strcol(7) eq "NaN"), con_pilas = con_pilas || $6 > 0, final = $3) with table
unset table

paginas = modo eq "páginas"
escala = pico >= 2**23 ? 2.0**20 : pico >= 2**13 ? 2.0**10 : 1.0
corto(s) = strlen(s) > 44 ? s[1:43] . "…" : s
# El mayor va encima: suele ser el que cambia, y así no deforma a los demás.
techo(n) = (sum [i = n:duenos] column(6 + i)) / escala

set title hallazgo(sprintf(paginas ? "Las páginas mapeadas llegan a %.0f B" : "En el pico hay %.0f B pedidos al heap", pedido))
set ylabel (paginas ? "páginas mapeadas" : con_pilas ? "heap y pilas" : "heap") . \
    (escala == 1 ? " (B)" : escala == 2**10 ? " (KiB)" : " (MiB)")
paso = final >= 1e7 ? 1e6 : final >= 1e4 ? 1e3 : 1.0
set xlabel "tiempo (" . (paso == 1e6 ? "millones de " : paso == 1e3 ? "miles de " : "") . \
    (eje eq "B" ? "bytes pedidos y liberados" : eje eq "i" ? "instrucciones" : "milisegundos") . ")"
set xrange [0:(final > 0 ? final : 1) * 1.02 / paso]
set yrange [0:(pico > 0 ? pico : 1) * 1.12 / escala]
set key below left vertical maxcolumns 1
set label "pico" at cuando / paso, pico / escala center point pointtype 13 pointsize 1.3 offset 0, 1.2 front

# Si solo algunas instantáneas traen árbol, unirlas inventaría lo que hay entre ellas: van como barras.
capa = huecos || texto ? "impulses linewidth 9" : "filledcurves y1=0"
plot for [n = 1:duenos] "curva.tsv" using ($3 / paso):(techo(n)) with @capa linecolor n title corto(nombre[n]), \
     "curva.tsv" using ($3 / paso):(($4 + $5 + $6) / escala) with lines linecolor rgb "black" linewidth 1 \
     title con_pilas ? "total, con las pilas" : "total"
