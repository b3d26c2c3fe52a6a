# Prepara los datos que pide una receta de gnuplot (primer archivo) con los registros de una salida
# (segundo). Cada comentario de la receta como estos da un archivo, con una fila por fase o sujeto:
#
#     # datos memoria: FASES | Rss | región.Rss | Δminflt
#     # datos procesos: FASES > SUJETOS | RSS | PSS
#
# Sus columnas son el nombre de la fila, el primer número de ese nombre y las medidas pedidas.
# Por la salida estándar van, como variables de gnuplot, el formato y los parámetros.

BEGIN { print "formato = \"" ENVIRON["FORMATO"] "\"" }

function para_gnuplot(s) {
    gsub(/["\\]/, "'", s)
    return s
}

# En renglones cortos, para que quepa bajo un eje.
function rotulo(s,    palabras, n, i, hecho, renglon) {
    if (ENVIRON["FORMATO"] == "texto") gsub(/_/, "_ ", s)
    n = split(para_gnuplot(s), palabras, " ")
    for (i = 1; i <= n; i++) {
        if (renglon != "" && ancho(renglon palabras[i]) >= (ENVIRON["FORMATO"] == "texto" ? 9 : 13)) {
            hecho = hecho renglon "\\n"
            renglon = ""
        }
        renglon = renglon (renglon == "" ? "" : " ") palabras[i]
    }
    return "\"" hecho renglon "\""
}

function cerrar_fila(d,    c, fila) {
    if (!(d in ABIERTA)) return
    fila = rotulo(NOMBRE[d]) OFS (match(NOMBRE[d], /[0-9]+(\.[0-9]+)?/) ? substr(NOMBRE[d], RSTART, RLENGTH) : "NaN")
    for (c = 2; c <= COLUMNAS[d]; c++) {
        fila = fila OFS ((d, c) in VALOR ? VALOR[d, c] : "NaN")
        delete VALOR[d, c]
    }
    print fila >ARCHIVO[d]
    delete ABIERTA[d]
}

function pedir(    pedido, filas, c, p) {
    if (!sub(/^# datos /, "")) return
    ARCHIVO[++datos] = substr($0, 1, index($0, ":") - 1) ".tsv"
    COLUMNAS[datos] = split(substr($0, index($0, ":") + 2), pedido, / *\| */)
    if (split(pedido[1], filas, / *> */) == 2) SUJETOS[datos] = patron(filas[2])
    FASES[datos] = patron(filas[1])
    for (c = 2; c <= COLUMNAS[datos]; c++) {
        partir_medida(pedido[c], p)
        CLAVE[datos, c] = p["clave"]; SUJETO[datos, c] = llano(p["sujeto"]); DELTA[datos, c] = p["delta"]
    }
    printf "" >ARCHIVO[datos]
}

FILENAME == ARGV[1] {
    if (split($0, cita, "\"") == 3 && cita[1] == "load ")
        while ((getline <(ENVIRON["GNUPLOT_LIB"] "/" cita[2])) > 0) pedir()
    else
        pedir()
    next
}

$1 == "parametro" && llano($5) ~ /^[a-z_]+$/ { print "p_" llano($5) " = " sprintf("%.6f", $6) }

$1 == "medida" {
    fase = llano($3); sujeto = llano($4); clave = llano($5)
    for (d = 1; d <= datos; d++) {
        por_sujeto = d in SUJETOS
        if (fase !~ FASES[d] || (por_sujeto && sujeto !~ SUJETOS[d])) continue
        fila = $2 SUBSEP (por_sujeto ? $4 : "")
        if (d in ABIERTA && ABIERTA[d] != fila) cerrar_fila(d)
        ABIERTA[d] = fila
        NOMBRE[d] = por_sujeto ? $4 : $3
        for (c = 2; c <= COLUMNAS[d]; c++) {
            if (clave != CLAVE[d, c] || (!por_sujeto && sujeto != SUJETO[d, c])) continue
            valor = DELTA[d, c] ? $8 : $6
            if (valor ~ /^"/) VALOR[d, c] = "\"" para_gnuplot(sin_comillas(valor)) "\""
            else if (es_numero(valor)) VALOR[d, c] = valor
            numeros += d == 1 && es_numero(valor)
        }
    }
}

END {
    for (d = 1; d <= datos; d++) cerrar_fila(d)
    if (!numeros) fallar("la salida no tiene las medidas de esta gráfica; ¿es de otro laboratorio, o se omitió?")
}
