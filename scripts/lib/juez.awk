# Compara una salida con sus rangos; va sobre formulas.awk. Por cada fila escribe:
#
#     veredicto  fase  medida  valor  esperado  explicación

# Dice si el valor cumple la fila, y deja el rango, en palabras, en «esperado».
function cumple(r, valor,    bajo, alto) {
    advertencia = ""
    if (MINIMO[r] ~ /^"/) return llano(valor) == llano(esperado = MINIMO[r])
    bajo = MINIMO[r] ? numero(evaluar(MINIMO[r])) : ""
    alto = MAXIMO[r] ? numero(evaluar(MAXIMO[r])) : ""
    if (bajo != "" && alto != "" && bajo + 0 > alto + 0)
        advertencia = " (El mínimo supera al máximo: línea " LINEA[r] " de los rangos.)"
    esperado = bajo == alto ? bajo : alto == "" ? "al menos " bajo : \
        bajo == "" ? "como mucho " alto : "de " bajo " a " alto
    return es_numero(valor) && (bajo == "" || valor + 0 >= bajo + 0) && (alto == "" || valor + 0 <= alto + 0)
}

function sentencia(veredicto, fase, medida, valor, limites, explicacion) {
    return veredicto OFS fase OFS medida OFS valor OFS limites OFS explicacion
}

# Una fila con comodines vale por todo lo que casa con ella: gana el peor caso.
function juzgar(r,    fases, h, n, i, bien, falta, casos, valor, nombre) {
    fases = patron(FASE[r])
    for (fase_actual = 0; fase_actual <= ultima_fase; fase_actual++) {
        nombre = NOMBRE[fase_actual]
        if (llano(nombre) !~ fases || (fase_actual == 0 && FASE[r] != "")) continue
        if (!(n = buscar(fase_actual, MEDIDA[r], h)))
            falta = sentencia("FALTA", nombre, MEDIDA[r], "", "", "la medida no aparece")
        for (i = 1; i <= n; i++) {
            carencia = ""
            bien = cumple(r, h[i, "valor"])
            valor = h[i, "valor"] h[i, "unidad"]
            if (h[i, "valor"] == "NA")
                falta = sentencia("FALTA", nombre, h[i, "nombre"], "NA", "", h[i, "causa"])
            else if (carencia != "")
                falta = sentencia("FALTA", nombre, h[i, "nombre"], valor, "", carencia " (línea " LINEA[r] " de los rangos)")
            else if (!bien)
                return sentencia("MAL", nombre, h[i, "nombre"], valor, esperado, MOTIVO[r] advertencia)
            casos++
        }
    }
    if (falta != "") return falta
    if (!casos) return sentencia("FALTA", FASE[r], MEDIDA[r], "", "", "la fase no aparece")
    if (casos > 1) return sentencia("BIEN", FASE[r], MEDIDA[r], "en los " casos " casos", "", MOTIVO[r])
    return sentencia("BIEN", FASE[r], MEDIDA[r], valor, esperado, MOTIVO[r])
}

function excusa(r,    capacidades, n, i) {
    n = split(REQUIERE[r], capacidades, /[ ,]+/)
    for (i = 1; i <= n; i++) {
        if (capacidades[i] in IMPOSIBLE) return "requiere " capacidades[i] ": " IMPOSIBLE[capacidades[i]]
        # No es un error: un informe antiguo no trae las sondas que se añadieron después.
        if (conocidas && !(capacidades[i] in CONOCIDA))
            MOTIVO[r] = MOTIVO[r] " (El informe del entorno no conoce «" capacidades[i] "».)"
    }
    return ""
}

END {
    if (FALLIDO) exit 2
    for (r = 1; r <= rangos; r++) {
        motivo = excusa(r)
        print motivo == "" ? juzgar(r) : sentencia("OMITIDA", FASE[r], MEDIDA[r], "", "", motivo)
        juzgadas += motivo == ""
    }
    if (juzgadas && !completa) print sentencia("FALTA", "", "FIN", "", "", "la salida está cortada")
}
