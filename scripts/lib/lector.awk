# El único lector del formato de salida (docs/formats.md). Escribe un registro por cada dato:
#
#     tipo  número de fase  fase  sujeto  clave  valor  unidad  cambio  causa
#
# El tipo es parametro, fase, medida o fin. Un texto conserva sus comillas. El cambio respecto a
# la fase anterior se calcula aquí, y queda vacío si no hay con qué comparar.

BEGIN {
    MAX_LINEA = 262144
    CLAVE = "[A-Za-z_\200-\377][A-Za-z0-9_\200-\377]*"
    NUMERO = "-?[0-9]+(\\.[0-9]+)?"
    UNIDAD = "( +[^ =;()\"]+)?"
    TEXTO = "\"([^\"\\\\]|\\\\.)*\""
    MEDIDA = "^" CLAVE "=(" TEXTO "|(" NUMERO "|[Nn][Aa])" UNIDAD "( +\\([-+][0-9.]+\\))?)$"
    PARAMETRO = "^" CLAVE ": +" NUMERO UNIDAD "$"
    numero_de_fase = 0
}

# Parte por «; » fuera de las comillas.
function trocear(s, trozos,    n, hecho) {
    for (hecho = ""; index(s, "\"") && match(s, TEXTO); s = substr(s, RSTART + RLENGTH))
        hecho = hecho substr(s, 1, RSTART - 1) cambiar(substr(s, RSTART, RLENGTH), ";", "\001")
    return split(hecho s, trozos, /; +/)
}

function abrir_fase(nombre,    id) {
    fase = nombre
    split("", antes)
    for (id in ahora) antes[id] = ahora[id]
    split("", ahora)
    print "fase", ++numero_de_fase, fase
}

function leer_parametros(s,    trozos, n, i, partes) {
    n = split(s, trozos, /; +/)
    for (i = 1; i <= n; i++) if (trozos[i] !~ PARAMETRO) return 0
    exigir_utf8(s)
    for (i = 1; i <= n; i++) {
        split(trozos[i], partes, /:? +/)
        print "parametro", 0, "", "", partes[1], partes[2], partes[3]
    }
    return 1
}

function anotar(sujeto, trozo, causa,    clave, valor, partes, id, cambio) {
    clave = substr(trozo, 1, index(trozo, "=") - 1)
    valor = substr(trozo, length(clave) + 2)
    if (valor ~ /^"/) {
        gsub(/\001/, ";", valor)
    } else {
        sub(/ +\(.*/, "", valor)
        split(valor, partes, " ")
        valor = toupper(partes[1])
    }
    id = sujeto SUBSEP clave
    if (id in ahora) fallar_aqui("«" (sujeto == "" ? "" : sujeto ".") clave "» sale dos veces en la misma fase")
    ahora[id] = valor
    if (id in antes && valor !~ /^"/)
        cambio = es_numero(valor) && es_numero(antes[id]) ? numero(valor - antes[id]) : "NA"
    print "medida", numero_de_fase, fase, sujeto, clave, valor, partes[2], cambio, causa
}

function leer_medidas(s,    entera, sujeto, trozos, n, i, causa, hay) {
    entera = s
    if (match(s, /^[^=";:]+: +/)) {
        sujeto = substr(s, 1, index(s, ":") - 1)
        s = substr(s, RLENGTH + 1)
    }
    n = trocear(s, trozos)
    for (i = 1; i <= n; i++) {
        if (trozos[i] !~ MEDIDA) {
            trozos[i] = ""
        } else if (tolower(substr(trozos[i], 1, 7)) == "causa=\"") {
            causa = cambiar(sin_comillas(substr(trozos[i], 7)), "\001", ";")
            trozos[i] = ""
        } else if (!hay++) {
            exigir_utf8(entera)
        }
    }
    for (i = 1; i <= n; i++) if (trozos[i] != "") anotar(sujeto, trozos[i], causa)
}

{
    if (length($0) > MAX_LINEA) fallar_aqui("la línea pasa del límite de 256 KiB")
    fila = limpiar($0)
    if (toupper(substr(fila, 1, 5)) == "FASE:") {
        exigir_utf8(fila)
        abrir_fase(recortar(substr(fila, 6)))
    } else if (length(fila) == 3 && toupper(fila) == "FIN") {
        print "fin", numero_de_fase
    } else if (index(fila, "=")) {
        leer_medidas(fila)
    } else if (numero_de_fase == 0) {
        leer_parametros(fila)
    }
}
