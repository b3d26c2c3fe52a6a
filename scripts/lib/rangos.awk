# Traduce expected/labNN.txt (docs/formats.md) a un programa awk: una llamada por fila y una
# función con todas las fórmulas. Las evalúa awk; aquí solo se mira que no sean otra cosa.
# El primer archivo es expected/confusiones.txt.

BEGIN {
    MAX_FILAS = 1000
    MAX_FORMULA = 500
    split("entero 1 techo 1 potencia2 1 min 2 max 2", lista, " ")
    for (i = 1; i in lista; i += 2) ARGUMENTOS[lista[i]] = lista[i + 1]
}

# La forma de una fórmula es su texto con una n por operando. Si está bien, se reduce a una sola n.
# Una comparación solo se reduce si está sola, porque no todos los awk admiten encadenarlas.
function bien_formada(forma,    antes) {
    if (forma ~ /\/-/) return 0
    for (forma = "(" forma ")"; forma != antes; ) {
        antes = forma
        while (match(forma, /[-+*<>~,(]-n/)) forma = substr(forma, 1, RSTART) substr(forma, RSTART + 2)
        gsub(/\(n[<>~]n\)/, "(n)", forma)
        if (!gsub(/1\(n\)|2\(n,n\)|n[-+*\/]n/, "n", forma) && forma == antes) gsub(/\(n\)/, "n", forma)
    }
    return forma == "n"
}

# Guarda la fórmula como código y devuelve su número. Cada operando queda entre paréntesis.
function formula(texto,    resto, pieza, codigo, forma, nivel, de_funcion) {
    if (length(texto) > MAX_FORMULA) fallar_aqui("la fórmula pasa de " MAX_FORMULA " caracteres")
    for (resto = texto; (resto = recortar(resto)) != ""; resto = substr(resto, length(pieza) + 1)) {
        match(resto, /^([{][^{}]+[}]|[0-9]+(\.[0-9]+)?|[A-Za-z_\303][A-Za-z0-9_\200-\303]*|==|.)/)
        pieza = substr(resto, 1, RLENGTH)
        if (pieza ~ /^[{]./) {
            codigo = codigo "(medido(" entre_comillas(substr(pieza, 2, RLENGTH - 2)) "))"
            forma = forma "n"
        } else if (pieza ~ /^[0-9]/) {
            if (pieza ~ /^[1-9][0-9]?[0-9]?\.[0-9][0-9][0-9]$/)
                fallar_aqui("«" pieza "» es ambiguo: los miles van sin punto; si son decimales, añade un 0")
            codigo = codigo "(" numero(pieza) ")"
            forma = forma "n"
        } else if (llano(pieza) in ARGUMENTOS) {
            codigo = codigo "(" llano(pieza)
            de_funcion[nivel + 1] = 1
            forma = forma ARGUMENTOS[llano(pieza)]
        } else if (pieza ~ /^[A-Za-z_\303]/) {
            codigo = codigo "(parametro(" entre_comillas(llano(pieza)) "))"
            forma = forma "n"
        } else {
            codigo = codigo (pieza == "-" ? " -" : pieza)
            if (pieza == "(") nivel++
            if (pieza == ")" && de_funcion[nivel--]) {
                codigo = codigo ")"
                de_funcion[nivel + 1] = 0
            }
            forma = forma (pieza == "==" ? "~" : pieza ~ /[-+*\/<>(),]/ ? pieza : "?")
        }
    }
    if (!bien_formada(forma)) fallar_aqui("la fórmula «" texto "» está mal escrita")
    gsub(/\/\(/, "/divisor(", codigo)
    codigos = codigos "    if (n == " ++formulas ") return (" codigo ")\n"
    return formulas
}

# Un límite es 0 si no lo hay, el número de su fórmula o un texto exacto.
function limite(texto) {
    return texto == "*" ? 0 : texto ~ /^".*"$/ ? entre_comillas(texto) : formula(texto)
}

# Parte la fila en n columnas; la última, que es prosa, puede llevar más barras.
function columnas(fila, n, c, nombres,    i, barra) {
    for (i = 1; i < n; i++) {
        if (!(barra = index(fila, "|"))) fallar_aqui("la fila debe tener " n " columnas: " nombres)
        c[i] = recortar(substr(fila, 1, barra - 1))
        fila = substr(fila, barra + 1)
    }
    c[n] = recortar(fila)
}

function llamar(funcion, argumentos) { print "BEGIN { " funcion "(" FNR ", " argumentos ") }" }

function leer_rango(fila,    c, minimo, maximo) {
    columnas(fila, 6, c, "fase | medida | mínimo | máximo | requiere | por qué")
    if (c[2] == "") fallar_aqui("falta la medida")
    if (c[3] == "" || c[4] == "") fallar_aqui("falta un límite: «=» repite el mínimo y «*» es sin límite")
    minimo = limite(c[3])
    maximo = c[4] == "=" || c[4] == c[3] ? minimo : limite(c[4])
    if (minimo == 0 && maximo == 0) fallar_aqui("una fila sin ningún límite no comprueba nada")
    if ((minimo maximo) ~ /"/ && minimo != maximo) fallar_aqui("con un texto, el máximo debe ser «=»")
    llamar("rango", entre_comillas(c[1]) ", " entre_comillas(c[2]) ", " minimo ", " maximo ", " \
        entre_comillas(llano(c[5])) ", " entre_comillas(c[6]))
    rangos++
}

function leer_opcion(fila,    c) {
    columnas(fila, 6, c, "opción | --nombre | desde | hasta | paso | cómo se deduce de la salida")
    if (c[2] !~ /^--[a-z]+$/) fallar_aqui("«" c[2] "» no es una opción como --mib")
    if ((c[3] " " c[4] " " c[5]) !~ /^[0-9]+ [0-9]+ [1-9][0-9]*$/ || c[3] + 0 > c[4] + 0)
        fallar_aqui("desde, hasta y paso deben ser enteros, con desde <= hasta y paso > 0")
    HAY_OPCION["{" substr(c[2], 3) "}"] = 1
    llamar("opcion", entre_comillas(c[2]) ", " numero(c[3]) ", " numero(c[4]) ", " numero(c[5]) ", " formula(c[6]))
}

function leer_pregunta(fila,    c) {
    columnas(fila, 6, c, "pregunta | fase | medida | respuesta | unidad | enunciado")
    if (c[3] == "" || c[5] == "" || c[6] == "") fallar_aqui("a la pregunta le falta la medida, la unidad o el enunciado")
    if (PREGUNTADA[llano(c[2]), llano(c[3])]++) fallar_aqui("ya hay una pregunta sobre esa medida")
    llamar("pregunta", entre_comillas(c[2]) ", " entre_comillas(c[3]) ", " formula(c[4]) ", " \
        entre_comillas(c[5]) ", " entre_comillas(c[6]))
    ENUNCIADO[++preguntas] = c[6]
    EN_LINEA[preguntas] = FNR
}

# Se mira al final, porque una opción puede ir debajo de la pregunta que la nombra.
function revisar_enunciado(p,    resto, hueco) {
    for (resto = ENUNCIADO[p]; match(resto, /[{][A-Za-z\200-\303]+[}]/); resto = substr(resto, RSTART + RLENGTH))
        if (!((hueco = substr(resto, RSTART, RLENGTH)) in HAY_OPCION))
            fallar("expected/" lab ".txt, línea " EN_LINEA[p] ": «" hueco "» no es ninguna de las filas «opción»")
}

function leer_error(fila,    c) {
    columnas(fila, 3, c, "error | confusión | fórmula")
    if (!preguntas) fallar_aqui("un error debe ir debajo de su pregunta")
    if (!(llano(c[2]) in CONSEJO)) fallar_aqui("«" c[2] "» no está en expected/confusiones.txt")
    llamar("confusion", entre_comillas(c[2]) ", " formula(c[3]) ", " entre_comillas(CONSEJO[llano(c[2])]))
}

FNR == 1 { ENVIRON["ORIGEN"] = "expected/" (FILENAME == ARGV[1] ? "confusiones" : lab) ".txt" }
{ fila = limpiar($0) }
fila ~ /^(#|$)/ { next }
{ exigir_utf8(fila) }

FILENAME == ARGV[1] {
    columnas(fila, 2, consejo, "confusión | lo que se le dice a quien cae en ella")
    CONSEJO[llano(consejo[1])] = consejo[2]
    next
}

{
    if (++filas > MAX_FILAS) fallar_aqui("pasa del límite de " MAX_FILAS " filas")
    if (length(fila) > 2000) fallar_aqui("la fila pasa del límite de 2000 bytes")
    clase = llano(recortar(substr(fila, 1, index(fila, "|") - 1)))
    if (clase == "opcion") leer_opcion(fila)
    else if (clase == "pregunta") leer_pregunta(fila)
    else if (clase == "error") leer_error(fila)
    else leer_rango(fila)
}

END {
    if (FALLIDO) exit 2
    if (!rangos) fallar("expected/" lab ".txt: no tiene ningún rango")
    for (p = 1; p <= preguntas; p++) revisar_enunciado(p)
    print "function evaluar(n) {\n" codigos "}"
}
