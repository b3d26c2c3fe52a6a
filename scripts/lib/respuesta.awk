# Pasa la RESPUESTA, tal como se teclea, a un número en la UNIDAD de la pregunta. Si no puede, dice
# por qué y termina con estado 1.

function rechazar(motivo) {
    print motivo
    exit 1
}

function a_numero(s,    grupos) {
    grupos = "^[1-9][0-9]?[0-9]?"
    if (s ~ grupos "[.,][0-9][0-9][0-9]$")
        rechazar("«" s "» es ambiguo: ¿miles o decimales? Escribe los miles sin separador, o con un espacio.")
    if (s ~ grupos "( [0-9][0-9][0-9])+([.,][0-9]+)?$") gsub(/ /, "", s)
    else if (s ~ grupos "(\\.[0-9][0-9][0-9])+(,[0-9]+)?$") gsub(/\./, "", s)
    else if (s ~ grupos "(,[0-9][0-9][0-9])+(\\.[0-9]+)?$") gsub(/,/, "", s)
    sub(/,/, ".", s)
    if (!es_numero(s) || length(s) > 20) rechazar("No entiendo ese número. Por ejemplo: 32768, 32 768 o 1,5 MiB.")
    return s
}

BEGIN {
    s = llano(limpiar(cambiar(cambiar(ENVIRON["RESPUESTA"], "\342\200\257", " "), "−", "-")))
    pedida = llano(ENVIRON["UNIDAD"])
    signo = s ~ /^-/ ? -1 : 1
    sub(/^[-+] ?/, "", s)
    match(s, /^[0-9., ]*/)
    dada = substr(s, RLENGTH + 1)
    valor = signo * a_numero(recortar(substr(s, 1, RLENGTH)))

    if (equivale(dada, pedida)) valor *= equivale(dada, pedida)
    else if (dada ~ /^[mg]b?$/) rechazar("Esa unidad es ambigua: ¿de 1000 o de 1024? Usa KiB, MiB o GiB.")
    else if (dada != "" && dada != pedida && dada "s" != pedida)
        rechazar("Escribe solo un número, en " ENVIRON["UNIDAD"] ".")
    print numero(valor)
}
