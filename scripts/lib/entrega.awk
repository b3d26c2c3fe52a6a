# Abre una entrega (docs/formats.md): deja sus secciones en archivos, bajo DESTINO, y escribe
#
#     entrega  alumno  laboratorio  fecha  explicación      o bien      problema  estado  detalle

function problema(estado, detalle) {
    print "problema", estado, detalle
    FALLIDO = 1
    exit
}

BEGIN {
    split("entorno|predicciones|salida|explicacion", SECCIONES, "|")
    MAX_PREAMBULO = 20
}

NR == 1 && /^(\377\376|\376\377)/ { problema("dañada", "está en UTF-16; hay que guardarla como UTF-8") }
{ gsub(/\r/, ""); fila = limpiar($0); marca = llano(fila) }

!version {
    if (marca ~ /^memlab, entrega con formato [0-9]+$/) version = substr(marca, 29)
    else if (marca ~ /^memlab, entrega.*== fin/) problema("dañada", "las líneas acaban en CR; hay que guardarla con LF o CRLF")
    else if (NR > MAX_PREAMBULO) exit
    if (version && version != 1) problema("ajena", "es del formato " version ", posterior a este kit")
    next
}

seccion < 4 && !es_utf8(fila) { problema("dañada", "la línea " NR " no es texto UTF-8") }

seccion < 4 && marca == "== " SECCIONES[seccion + 1] " ==" {
    archivo = ENVIRON["DESTINO"] "/" SECCIONES[++seccion]
    printf "" >archivo
    next
}

!seccion && index(fila, ":") { dato[substr(marca, 1, index(marca, ":") - 1)] = recortar(substr(fila, index(fila, ":") + 1)) }
seccion && seccion < 4 { print fila >archivo; ESCRITO[seccion] += length(fila) }

# La explicación puede decir cualquier cosa, así que llega hasta la última marca de fin.
seccion == 4 && fila != "" {
    if (completa && marca ~ /^memlab, entrega con/) problema("dañada", "el archivo contiene más de una entrega")
    if (marca == "== fin de la entrega ==") hasta = length(texto) + (completa = 1)
    if (length(texto) < 100000) texto = texto " " fila
}

END {
    if (FALLIDO) exit
    if (!version) problema("ajena", NR ? "no es una entrega de practica.sh" : "el archivo está vacío")
    if (dato["alumno"] == "" || dato["laboratorio"] == "") problema("dañada", "no dice de quién o de qué laboratorio es")
    print "entrega", dato["alumno"], llano(dato["laboratorio"]), toupper(dato["fecha"]), substr(texto, 2, hasta - 2)
    if (!completa) problema("dañada", "está cortada: falta " (seccion < 4 ? "la sección «" SECCIONES[seccion + 1] "»" : "su última línea"))
    for (i = 1; i < 4; i++) if (!ESCRITO[i]) problema("dañada", "la sección «" SECCIONES[i] "» está vacía")
}
