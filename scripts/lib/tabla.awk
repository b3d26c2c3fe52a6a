# Los registros de lector.awk como tablas alineadas, con una fila por fase y sujeto. Comparten
# tabla las filas que empiezan por la misma clave; si no cabe a lo ancho, sigue debajo.

BEGIN {
    ANCHO = 100
    MAX_RELLENO = 60 # un texto larguísimo no debe ensanchar todas las filas
    while (length(BLANCOS) < MAX_RELLENO) BLANCOS = BLANCOS " "
}

function poner(t, f, c, texto,    n) {
    CELDA[t, f, c] = texto
    n = ancho(texto) < MAX_RELLENO ? ancho(texto) : MAX_RELLENO
    if (n > MIDE[t, c]) MIDE[t, c] = n
}

function alinear(t, f, c,    texto, relleno) {
    texto = (t, f, c) in CELDA ? CELDA[t, f, c] : "-"
    relleno = substr(BLANCOS, 1, MIDE[t, c] - ancho(texto))
    return c == 0 || (t, c) in ES_TEXTO ? texto relleno : relleno texto
}

# La fila -1 lleva las claves; la 0, las unidades.
function imprimir(t, desde, hasta,    f, c, fila) {
    if (impresas++) print ""
    for (f = -1; f <= FILAS[t]; f++) {
        fila = alinear(t, f, 0)
        for (c = desde; c <= hasta; c++) fila = fila "  " alinear(t, f, c)
        sub(/ +$/, "", fila)
        if (fila != "") print fila
    }
}

$1 == "parametro" { parametros = parametros (parametros == "" ? "" : "; ") $5 ": " $6 ($7 == "" ? "" : " " $7) }

$1 == "medida" {
    if (!(($2, $4) in TABLA_DE)) {
        clase = $5 SUBSEP ($4 == "")
        if (!(clase in TABLA)) {
            TABLA[clase] = ++tablas
            poner(tablas, -1, 0, "fase")
            poner(tablas, 0, 0, "")
        }
        t = TABLA_DE[$2, $4] = TABLA[clase]
        poner(t, FILA_DE[$2, $4] = ++FILAS[t], 0, $3 ($3 == "" || $4 == "" ? "" : " > ") $4)
    }
    t = TABLA_DE[$2, $4]
    if (!((t, $5) in COLUMNA)) {
        poner(t, -1, COLUMNA[t, $5] = ++COLUMNAS[t], $5)
        poner(t, 0, COLUMNAS[t], $7)
    }
    c = COLUMNA[t, $5]
    if ($6 != "NA" && !NUMEROS[t, c]++) poner(t, 0, c, $7)
    if ($6 ~ /^"/) ES_TEXTO[t, c]
    poner(t, FILA_DE[$2, $4], c, sin_comillas($6) ($6 == "NA" || $7 == CELDA[t, 0, c] ? "" : " " $7))
    if (($6 == "NA" || $6 == "0") && $9 != "" && !(($5, $9) in ANOTADA)) {
        ANOTADA[$5, $9]
        NOTA[++notas] = $5 "=" $6 ": " $9
    }
}

END {
    if (parametros != "") print parametros "\n"
    for (t = 1; t <= tablas; t++) {
        for (desde = 1; desde <= COLUMNAS[t]; desde = c) {
            ocupado = MIDE[t, 0] + 2 + MIDE[t, desde]
            for (c = desde + 1; c <= COLUMNAS[t] && (ocupado += 2 + MIDE[t, c]) <= ANCHO; c++) continue
            imprimir(t, desde, c - 1)
        }
    }
    for (i = 1; i <= notas; i++) print (i == 1 ? "\n" : "") NOTA[i]
}
