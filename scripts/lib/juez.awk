# Compara una salida con sus rangos. Lee los registros del informe del entorno y los de la salida;
# los rangos llegan como el programa que escribe rangos.awk. Por cada fila escribe:
#
#     veredicto  fase  medida  valor  esperado  explicación

function rango(linea, fase, medida, minimo, maximo, requiere, motivo) {
    LINEA[++rangos] = linea; FASE[rangos] = fase; MEDIDA[rangos] = medida
    MINIMO[rangos] = minimo; MAXIMO[rangos] = maximo
    REQUIERE[rangos] = requiere; MOTIVO[rangos] = motivo
}

# Lo que puede usar una fórmula. Si le falta algo, lo apunta en «carencia».
function entero(x) { return int(x) }
function techo(x) { return int(x) + (x > int(x)) }
function potencia2(x,    p) { for (p = 1; p < x && p < 2 ^ 64; p *= 2) continue; return p }
function min(a, b) { return a < b ? a : b }
function max(a, b) { return a > b ? a : b }
function divisor(x) { return x ? x : carecer("la fórmula divide entre cero") }

function carecer(que) {
    if (carencia == "") carencia = que
    return 1
}

function parametro(nombre) {
    if (nombre in PARAMETROS) return PARAMETROS[nombre] + 0
    return carecer("la salida no da el parámetro «" nombre "»")
}

# {medida} es de la fase que se está juzgando; {fase > medida}, de otra.
function medido(referencia,    partes, fase, hallados) {
    fase = fase_actual
    if (split(referencia, partes, / *> */) == 2)
        fase = llano(partes[1]) in NUMERO_DE ? NUMERO_DE[llano(partes[1])] : -1
    if (buscar(fase, recortar(partes[2 in partes ? 2 : 1]), hallados) && es_numero(hallados[1, "valor"]))
        return hallados[1, "valor"] + 0
    return carecer("la salida no da «" referencia "»")
}

# Deja en h lo que casa con «Δsujeto.clave» en una fase, y devuelve cuántos son.
function buscar(fase, medida, h,    p, sujeto, i, c, n) {
    partir_medida(medida, p)
    sujeto = patron(p["sujeto"])
    for (i = 1; (fase, p["clave"], i) in REGISTRO; i++) {
        split(REGISTRO[fase, p["clave"], i], c, "\t")
        if (llano(c[4]) !~ sujeto || (p["delta"] && c[8] == "")) continue
        h[++n, "valor"] = p["delta"] ? c[8] : c[6]
        h[n, "nombre"] = (p["delta"] ? "Δ" : "") (c[4] == "" ? "" : c[4] ".") c[5]
        h[n, "unidad"] = c[7] == "" ? "" : " " c[7]
        h[n, "causa"] = c[9] == "" ? "sin causa" : c[9]
    }
    return n + 0
}

# Dice si el valor cumple la fila, y deja el rango, en palabras, en «esperado».
function cumple(r, valor,    bajo, alto) {
    if (MINIMO[r] ~ /^"/) return llano(valor) == llano(esperado = MINIMO[r])
    bajo = MINIMO[r] ? numero(evaluar(MINIMO[r])) : ""
    alto = MAXIMO[r] ? numero(evaluar(MAXIMO[r])) : ""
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
                return sentencia("MAL", nombre, h[i, "nombre"], valor, esperado, MOTIVO[r])
            casos++
        }
    }
    if (falta != "") return falta
    if (!casos) return sentencia("FALTA", FASE[r], MEDIDA[r], "", "", "la fase no aparece")
    if (casos > 1) return sentencia("BIEN", FASE[r], MEDIDA[r], "en los " casos " casos", "", MOTIVO[r])
    return sentencia("BIEN", FASE[r], MEDIDA[r], valor, esperado, MOTIVO[r])
}

function excusa(requiere,    capacidades, n, i) {
    n = split(requiere, capacidades, /[ ,]+/)
    for (i = 1; i <= n; i++)
        if (capacidades[i] in IMPOSIBLE) return "requiere " capacidades[i] ": " IMPOSIBLE[capacidades[i]]
    return ""
}

FILENAME == ARGV[1] {
    if ($1 == "medida" && llano($3) == "capacidades" && $6 == "0") IMPOSIBLE[llano($5)] = $9
    next
}
$1 == "parametro" { PARAMETROS[llano($5)] = $6 }
$1 == "fase" {
    if (llano($3) in NUMERO_DE)
        fallar(ENVIRON["ORIGEN"] ": la fase «" $3 "» sale dos veces; ¿hay dos ejecuciones en el archivo?")
    NOMBRE[NUMERO_DE[llano($3)] = ultima_fase = $2 + 0] = $3
}
$1 == "medida" { REGISTRO[$2, llano($5), ++REPETIDAS[$2, llano($5)]] = $0 }
{ completa = $1 == "fin" }

END {
    if (FALLIDO) exit 2
    for (r = 1; r <= rangos; r++) {
        motivo = excusa(REQUIERE[r])
        print motivo == "" ? juzgar(r) : sentencia("OMITIDA", FASE[r], MEDIDA[r], "", "", motivo)
        juzgadas += motivo == ""
    }
    if (juzgadas && !completa) print sentencia("FALTA", "", "FIN", "", "", "la salida está cortada")
}
