# Funciones de texto que comparten los demás programas awk. Trabajan con bytes (LC_ALL=C).

BEGIN {
    OFS = "\t"
    SIGUE = "[\200-\277]"
    UTF8 = "[\302-\337]" SIGUE "|(\340[\240-\277]|[\341-\354\356\357]" SIGUE "|\355[\200-\237])" \
        SIGUE "|(\360[\220-\277]|[\361-\363]" SIGUE "|\364[\200-\217])" SIGUE SIGUE
}

# awk ejecuta END incluso tras exit: quien tenga un END debe mirar antes FALLIDO.
function fallar(mensaje) {
    print ENVIRON["PROGRAMA"] ": " visible(mensaje) | "cat >&2"
    FALLIDO = 1
    exit 2
}

function fallar_aqui(mensaje) { fallar(ENVIRON["ORIGEN"] ", línea " FNR ": " mensaje) }

function visible(s) {
    gsub(/[^ -~\200-\377]|\302[\200-\237]/, "?", s)
    return s
}

function recortar(s) {
    sub(/^[ \t\r]+/, "", s)
    sub(/[ \t\r]+$/, "", s)
    return s
}

# Una línea tal como la deja un editor o un terminal, sin BOM, colores ni espacios raros.
function limpiar(s) {
    if (FNR == 1 && s ~ /^(\377\376|\376\377)/) fallar_aqui("está en UTF-16; guárdalo como UTF-8")
    if (s ~ /[\t\033\302\357]/) {
        gsub(/\357\273\277|\033\[[0-9;?]*[A-Za-z]/, "", s)
        gsub(/\t|\302\240/, " ", s)
    }
    s = recortar(s)
    if (s ~ /\r.*\r/ && FNR == 1) fallar_aqui("las líneas acaban en CR; guárdalo con LF o CRLF")
    return visible(s)
}

function es_utf8(s) {
    if (s ~ /[\200-\377]/) gsub(UTF8, "", s)
    return s !~ /[\200-\377]/
}

function exigir_utf8(s) { if (!es_utf8(s)) fallar_aqui("no es texto UTF-8; guárdalo como UTF-8") }

# Sin mayúsculas, tildes ni espacios dobles: así se comparan los nombres.
function llano(s) {
    if (s ~ /[\303\314]/) {
        gsub(/á|Á/, "a", s); gsub(/é|É/, "e", s); gsub(/í|Í/, "i", s); gsub(/ó|Ó/, "o", s)
        gsub(/ú|Ú|ü|Ü/, "u", s); gsub(/ñ|Ñ/, "n", s); gsub(/\314[\201\203\210]/, "", s)
    }
    gsub(/  +/, " ", s)
    return tolower(s)
}

function ancho(s) {
    gsub(SIGUE, "", s)
    return length(s)
}

# Cambia un trozo fijo por otro. Con gsub, las barras y los & dependen de cada awk.
function cambiar(s, viejo, nuevo,    hecho, i) {
    for (hecho = ""; (i = index(s, viejo)); s = substr(s, i + length(viejo)))
        hecho = hecho substr(s, 1, i - 1) nuevo
    return hecho s
}

function entre_comillas(s) { return "\"" cambiar(cambiar(s, "\\", "\\\\"), "\"", "\\\"") "\"" }

# El contenido de un texto del kit. Sus controles siguen escritos como \xNN.
function sin_comillas(s) {
    if (s !~ /^"/) return s
    s = cambiar(substr(s, 2, length(s) - 2), "\\\\", "\001")
    return cambiar(cambiar(s, "\\\"", "\""), "\001", "\\")
}

# Un patrón con * como comodín, pasado a expresión regular sobre nombres llanos.
function patron(comodin) {
    comodin = llano(comodin)
    gsub(/[\\^\]\[]/, "*", comodin)
    gsub(/[.$+?(){}|]/, "[&]", comodin)
    gsub(/\*/, ".*", comodin)
    return "^" comodin "$"
}

# Parte «Δsujeto.clave» en p["delta"], p["sujeto"] y p["clave"].
function partir_medida(nombre, p) {
    p["delta"] = sub(/^(Δ|δ|∆)/, "", nombre)
    match(nombre, /[^.]*$/)
    p["sujeto"] = RSTART > 1 ? substr(nombre, 1, RSTART - 2) : ""
    p["clave"] = llano(substr(nombre, RSTART))
}

function es_numero(s) { return s ~ /^-?[0-9]+(\.[0-9]+)?$/ }

# Cuántas unidades «a» hay en una unidad «de»; 0 si alguna no es de bytes.
function equivale(de, a,    lista, i, bytes) {
    split("b 1 byte 1 bytes 1 k 1024 kb 1024 kib 1024 mib 1048576 gib 1073741824", lista, " ")
    for (i = 1; i in lista; i += 2) bytes[lista[i]] = lista[i + 1]
    return bytes[tolower(a)] ? bytes[tolower(de)] / bytes[tolower(a)] : 0
}

# Ni %d ni la conversión implícita sirven: algunos awk se quedan en 32 bits.
function numero(x,    s) {
    s = sprintf("%.6f", x)
    sub(/\.?0+$/, "", s)
    return s == "-0" ? "0" : s
}

# Una celda de CSV. El apóstrofo impide que una hoja de cálculo tome el texto por una fórmula.
function celda_csv(s) {
    if (s ~ /^ *[-=+@]/) s = "'" s
    return s ~ /[",;]/ ? "\"" cambiar(s, "\"", "\"\"") "\"" : s
}
