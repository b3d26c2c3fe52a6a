# La base de juez.awk y de practica.awk. Guarda las filas de expected/, que llegan como el programa
# que escribe rangos.awk, y lee dos archivos de registros: el informe del entorno y una salida.

function rango(linea, fase, medida, minimo, maximo, requiere, motivo) {
    LINEA[++rangos] = linea; FASE[rangos] = fase; MEDIDA[rangos] = medida
    MINIMO[rangos] = minimo; MAXIMO[rangos] = maximo
    REQUIERE[rangos] = requiere; MOTIVO[rangos] = motivo
}

function opcion(linea, nombre, desde, hasta, paso, formula) {
    OPCION[++opciones] = nombre; DESDE[opciones] = desde; HASTA[opciones] = hasta
    PASO[opciones] = paso; USADO[opciones] = formula
}

function pregunta(linea, fase, medida, formula, unidad, texto) {
    SOBRE[++preguntas] = fase; MIDE[preguntas] = medida; CORRECTA[preguntas] = formula
    UNIDAD[preguntas] = unidad; ENUNCIADO[preguntas] = texto; EN_LINEA[preguntas] = linea
}

function confusion(linea, nombre, formula, consejo,    n) {
    n = ++CONFUSIONES[preguntas]
    CONFUSION[preguntas, n] = nombre; RESULTADO[preguntas, n] = formula; CONSEJO[preguntas, n] = consejo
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

function numero_de_fase(nombre) { return llano(nombre) in NUMERO_DE ? NUMERO_DE[llano(nombre)] : -1 }

# {medida} es de la fase que se está juzgando; {fase > medida}, de otra.
function medido(referencia,    partes, fase, hallados) {
    fase = fase_actual
    if (split(referencia, partes, / *> */) == 2) fase = numero_de_fase(partes[1])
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

FILENAME == ARGV[1] {
    if ($1 == "parametro" && llano($5) == "pagina") pagina_del_entorno = $6
    if ($1 == "medida") CONOCIDA[llano($5)] = ++conocidas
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
