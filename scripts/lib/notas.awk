# El CSV de una clase, y su resumen por stderr. Cada registro «archivo» abre una fila; le siguen los
# de entrega.awk, juez.awk y practica.awk.

function marcar(f, estado, detalle) {
    if (ESTADO[f] != "") return
    ESTADO[f] = estado
    DETALLE[f] = detalle
}

function celda(s) {
    s = visible(s)
    if (!es_utf8(s)) gsub(/[\200-\377]/, "?", s)
    return celda_csv(s)
}

# De 0 a 100, entera para no depender de la coma decimal: la mitad por los rangos y la mitad por las
# predicciones. Si no hay de una de las dos cosas, toda por la otra.
function nota(f,    rangos, partes, suma) {
    rangos = N[f, "BIEN"] + N[f, "MAL"] + N[f, "FALTA"]
    if (rangos) { suma += N[f, "BIEN"] / rangos; partes++ }
    if (N[f, "preguntas"]) { suma += N[f, "aciertos"] / N[f, "preguntas"]; partes++ }
    return partes ? int(100 * suma / partes + 0.5) : ""
}

# De las entregas de un alumno para un laboratorio cuenta la más reciente.
function descartar_duplicadas(    f, quien, vigente) {
    for (f = 1; f <= filas; f++) {
        quien = tolower(ALUMNO[f]) SUBSEP LAB[f]
        if (ESTADO[f] == "" && (!(quien in vigente) || FECHA[f] >= FECHA[vigente[quien]])) vigente[quien] = f
    }
    for (f = 1; f <= filas; f++) {
        quien = tolower(ALUMNO[f]) SUBSEP LAB[f]
        if (ESTADO[f] == "" && vigente[quien] != f) marcar(f, "duplicada", "cuenta " ARCHIVO[vigente[quien]])
    }
}

function resumir(calificadas, veces,    nombre, orden) {
    printf "Archivos: %d; calificados: %d; con algún problema: %d.\n", filas, calificadas, filas - calificadas | "cat >&2"
    for (nombre in veces) if (!orden++) print "Confusiones más frecuentes:" | "cat >&2"
    close("cat >&2")
    for (nombre in veces) printf "%5d  %s\n", veces[nombre], nombre | "LC_ALL=C sort -k1,1nr -k2 >&2"
}

$1 == "archivo" { ARCHIVO[++filas] = $2 }
$1 == "entrega" { ALUMNO[filas] = $2; LAB[filas] = $3; FECHA[filas] = $4 ""; EXPLICACION[filas] = $5 }
$1 == "problema" { marcar(filas, $2, $3) }
$1 == "ajena" { marcar(filas, "parámetros ajenos", $2) }
$1 ~ /^(BIEN|MAL|FALTA|OMITIDA)$/ { N[filas, $1]++ }
$1 == "prediccion" && $2 == "NA" { if (ESTADO[filas] == "") DETALLE[filas] = $8 }
$1 == "prediccion" && $2 != "NA" {
    N[filas, "preguntas"]++
    N[filas, "aciertos"] += $2
    if ($7 != "") CONFUSIONES[filas] = CONFUSIONES[filas] (CONFUSIONES[filas] == "" ? "" : " / ") $7
}

END {
    descartar_duplicadas()
    # Sin el BOM, las hojas de cálculo adivinan mal las tildes.
    print "\357\273\277alumno,laboratorio,estado,rangos_bien,rangos_mal,rangos_omitidos," \
        "predicciones_bien,predicciones,nota,confusiones,explicación,archivo,detalle"
    for (f = 1; f <= filas; f++) {
        cifras = ",,,,,,"
        if (ESTADO[f] == "") {
            ESTADO[f] = "calificada"
            calificadas++
            cifras = sprintf("%d,%d,%d,%d,%d,%s,%s", N[f, "BIEN"], N[f, "MAL"] + N[f, "FALTA"], N[f, "OMITIDA"],
                N[f, "aciertos"], N[f, "preguntas"], nota(f), celda(CONFUSIONES[f]))
            for (i = split(CONFUSIONES[f], lista, " / "); i > 0; i--) veces[lista[i]]++
        }
        print celda(ALUMNO[f]) "," celda(LAB[f]) "," ESTADO[f] "," cifras "," celda(EXPLICACION[f]) "," \
            celda(ARCHIVO[f]) "," celda(DETALLE[f])
    }
    resumir(calificadas, veces)
}
