# Los registros de lector.awk como CSV o JSON (variable «formato»): una fila por medida.

# JSON no admite ceros a la izquierda.
function sin_ceros(n) {
    while (sub(/^0[0-9]/, substr(n, 2, 1), n) || sub(/^-0[0-9]/, "-" substr(n, 3, 1), n)) continue
    return n
}

# Devuelve a su ser los controles que el kit escribió como \xNN; un byte suelto se queda escrito.
function texto_json(s,    hecho) {
    for (hecho = ""; match(s, /\\(x[0-7][0-9a-f]|.)/); s = substr(s, RSTART + RLENGTH)) {
        hecho = hecho substr(s, 1, RSTART - 1)
        if (RLENGTH == 4) hecho = hecho "\\u00" substr(s, RSTART + 2, 2)
        else hecho = hecho (substr(s, RSTART + 1, 1) ~ /["\\]/ ? "" : "\\") substr(s, RSTART, 2)
    }
    return hecho s
}

function valor_json(v) { return v ~ /^"/ ? texto_json(v) : es_numero(v) ? sin_ceros(v) : "null" }
function nombre_json(s) { return s == "" ? "null" : entre_comillas(s) }

BEGIN { print formato == "csv" ? "fase,sujeto,clave,valor,unidad,delta,causa" : "{\"medidas\": [" }

{ completa = $1 == "fin" }

$1 == "parametro" {
    if (!($5 in parametro)) orden[++parametros] = $5
    parametro[$5] = $6
}

formato == "csv" && ($1 == "medida" || $1 == "parametro") {
    print celda_csv($3) "," ($1 == "medida" ? celda_csv($4) : "parámetro") "," $5 "," \
        ($6 ~ /^"/ ? celda_csv(sin_comillas($6)) : $6) "," celda_csv($7) "," $8 "," \
        ($6 == "NA" || $6 == "0" ? celda_csv($9) : "")
}

formato == "json" && $1 == "medida" {
    printf "%s  {\"fase\": %s, \"sujeto\": %s, \"clave\": %s, \"valor\": %s, \"unidad\": %s, ",
        medidas++ ? ",\n" : "", nombre_json($3), nombre_json($4), nombre_json($5), valor_json($6),
        nombre_json($7)
    printf "\"delta\": %s, \"causa\": %s}", valor_json($8), nombre_json($6 == "NA" || $6 == "0" ? $9 : "")
}

END {
    if (formato == "csv") exit
    printf "\n], \"parametros\": {"
    for (i = 1; i <= parametros; i++)
        printf "%s%s: %s", (i > 1 ? ", " : ""), nombre_json(orden[i]), valor_json(parametro[orden[i]])
    print "}, \"completa\": " (completa ? "true" : "false") "}"
}
