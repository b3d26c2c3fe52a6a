# shellcheck shell=bash
# Llevar otro laboratorio de pausa en pausa, para mirarlo desde fuera. Va después de temporales.sh.

# Deja al proceso en la pausa de esa fase. Lo que va imprimiendo queda en $TMP/objetivo.
avanzar_hasta() {
    local fila fase=''
    while IFS= read -r fila <&4; do
        echo "$fila" >>"$TMP/objetivo"
        [[ $fila != FASE:* ]] || fase=${fila#FASE: }
        [[ $fila != Pulsa* || $fase != "$1" ]] || return 0
        [[ $fila != Pulsa* ]] || echo >&5
    done
    fallar "el proceso de prueba no llegó a «$1»"
}

arrancar() {
    rm -f "$TMP"/{teclas,pantalla,objetivo}
    mkfifo "$TMP"/{teclas,pantalla}
    "$@" pausa <"$TMP/teclas" >"$TMP/pantalla" &
    padre=$!
    exec 5>"$TMP/teclas" 4<"$TMP/pantalla"
}

terminar() {
    exec 5>&-
    cat <&4 >/dev/null
    wait "$padre"
}
