# La parte de expected/ que es para practicar; va sobre formulas.awk. Con plan=1, dice qué opciones y
# qué preguntas le tocan al ALUMNO. Si no, corrige sus predicciones frente a la salida:
#
#     prediccion  acierto  enunciado  predicho  medido  esperado  confusión  consejo
#     ajena       por qué la salida no es la que le correspondía

BEGIN {
    TOLERANCIA = 0.005 # deja redondear, y aún distingue 1000 de 1024
    for (i = 1; i < 256; i++) CODIGO[sprintf("%c", i)] = i
}

# Leer el identificador como un número en base 10 da valores distintos a matrículas consecutivas.
# No debe cambiar nunca: las entregas guardadas dependen de ello.
function valor_de(o,    clave, i, resumen) {
    clave = OPCION[o] llano(ENVIRON["ALUMNO"])
    for (i = 1; i <= length(clave); i++) resumen = (resumen * 10 + CODIGO[substr(clave, i, 1)]) % 1000003
    return numero(DESDE[o] + PASO[o] * (resumen % (int((HASTA[o] - DESDE[o]) / PASO[o]) + 1)))
}

function nombre_de(p) { return (SOBRE[p] == "" ? "" : SOBRE[p] " > ") MIDE[p] }

function enunciar(p,    texto, o) {
    texto = ENUNCIADO[p]
    for (o = 1; o <= opciones; o++) texto = cambiar(texto, "{" substr(OPCION[o], 3) "}", valor_de(o))
    return texto
}

function coincide(dicho, formula,    valor) {
    carencia = ""
    valor = evaluar(formula)
    return carencia == "" && (dicho - valor) ^ 2 <= (TOLERANCIA * valor) ^ 2
}

# Una predicción guardada lleva su unidad, por si la pregunta cambia de unidad después.
function en_unidad(guardada, unidad,    partes) {
    split(guardada, partes, " ")
    return numero(partes[1] * (equivale(partes[2], unidad) ? equivale(partes[2], unidad) : 1))
}

function corregir(p,    dicho, acierto, esperado, h, visto, c) {
    fase_actual = SOBRE[p] == "" ? 0 : numero_de_fase(SOBRE[p])
    visto = buscar(fase_actual, MIDE[p], h) ? h[1, "valor"] : "NA"
    dicho = llano(nombre_de(p)) in DICHO ? en_unidad(DICHO[llano(nombre_de(p))], UNIDAD[p]) : "NA"
    acierto = coincide(dicho, CORRECTA[p]) && dicho != "NA"
    esperado = PARAMETROS["correcta"] = carencia == "" ? numero(evaluar(CORRECTA[p])) : "NA"
    if (esperado == "NA") {
        acierto = "NA"
        CONSEJO[p, c = 0] = "La pregunta de la línea " EN_LINEA[p] " de expected/ no cuenta: " carencia "."
    } else if (!acierto && dicho != "NA") {
        for (c = 1; c <= CONFUSIONES[p] && !coincide(dicho, RESULTADO[p, c]); c++) continue
    }
    print "prediccion", acierto, enunciar(p), dicho " " UNIDAD[p], visto (visto == "NA" ? "" : " " UNIDAD[p]),
        esperado " " UNIDAD[p], CONFUSION[p, c], CONSEJO[p, c]
}

function mirar_si_es_suya(    o, usado) {
    for (o = 1; o <= opciones; o++) {
        carencia = ""
        usado = numero(evaluar(USADO[o]))
        if (carencia != "") print "ajena", carencia
        else if (usado != valor_de(o)) print "ajena", "le tocaba " OPCION[o] " " valor_de(o) " y la salida es de " usado
    }
    if ("pagina" in PARAMETROS && PARAMETROS["pagina"] != pagina_del_entorno)
        print "ajena", "la salida y el informe del entorno tienen páginas de distinto tamaño"
}

END {
    if (FALLIDO) exit 2
    if (plan) {
        for (o = 1; o <= opciones; o++) print "opcion", OPCION[o], valor_de(o)
        for (p = 1; p <= preguntas; p++) print "pregunta", nombre_de(p), UNIDAD[p], enunciar(p)
        exit
    }
    # Cada línea es «fase > medida = número unidad».
    while ((getline fila <ENVIRON["PREDICCIONES"]) > 0)
        if (match(fila, / = -?[0-9]+(\.[0-9]+)?( [^=]*)?$/))
            DICHO[llano(substr(fila, 1, RSTART - 1))] = substr(fila, RSTART + 3)
    mirar_si_es_suya()
    for (p = 1; p <= preguntas; p++) corregir(p)
}
