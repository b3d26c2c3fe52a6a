# shellcheck shell=bash
# Para memoria.sh --heap: repite el comando bajo Valgrind, y el núcleo concilia las cifras.

# shellcheck source=valgrind.sh
. "$LIB/valgrind.sh"

# Va antes de la primera ejecución, porque las demás necesitan la misma entrada.
anunciar_heap() {
    exigir valgrind
    avisar "--heap ejecutará el comando tres veces más, bajo Massif y Memcheck: será mucho más lento, y repetirá sus efectos"
    if [[ -t 0 ]]; then
        avisar "si lee del teclado, tendrás que escribir lo mismo cada vez; mejor dale un archivo con «<»"
    elif [[ -f /dev/stdin ]]; then
        posicion=$(sed -n 's/^pos:\s*//p' /proc/self/fdinfo/0)
    elif [[ -p /dev/stdin || -S /dev/stdin ]]; then
        # Se copia según pasa: una tubería puede no acabar nunca.
        mkfifo "$TMP/tuberia"
        tee "$TMP/tuberia" <&0 >"$TMP/entrada" &
        copista=$!
        exec <"$TMP/tuberia"
    fi
}

# Un archivo sigue siendo un archivo, y una tubería, una tubería: sort, por ejemplo, los distingue.
con_la_misma_entrada() {
    if [[ ${copista:-} ]]; then
        "$@" < <(cat "$TMP/entrada" 2>/dev/null || true)
    elif [[ ${posicion:-} ]]; then
        { dd bs=1 skip="$posicion" count=0 2>/dev/null && "$@"; } </dev/stdin
    else
        "$@"
    fi
}

# repetir QUÉ FUNCIÓN ARGUMENTO...: la salida del comando ya se vio la primera vez.
repetir() {
    local ahora=0
    avisar "repitiendo bajo $1…"
    (con_la_misma_entrada "${@:2}") >/dev/null 2>&1 || ahora=$?
    [[ $ahora == "$original" ]] || avisar "bajo $1 terminó con estado $ahora, y no $original: quizá no hizo lo mismo"
}

# leer_homologo INFORME PERFIL: el del proceso que fue el mayor sin Valgrind, o nada.
leer_homologo() {
    local homologo
    homologo=$(nucleo homologo "$1" "$2.procesos")
    [[ ! -s $2.$homologo ]] || "$(programa_de lab11)" "$2.$homologo"
}

sin_reparto() { printf '\nFASE: heap\n  malloc=NA; causa="%s"\n' "$1"; }

# explicar_heap INFORME COMANDO...
explicar_heap() {
    local original
    original=$(dato estado "$1")
    if [[ ${copista:-} ]]; then kill "$copista" 2>/dev/null || true; fi
    if [[ ! $original || $original == 130 ]]; then
        sin_reparto "el comando no llegó a su fin, así que no se repite"
        return
    elif con_sanitizador "$(type -P -- "$2")"; then
        sin_reparto "ASan y sus parientes no funcionan bajo Valgrind: compila sin -fsanitize"
        return
    fi

    # Massif olvida de quién es lo que no llega al umbral. La cabecera de glibc no pasa de 16 bytes.
    OPCIONES_DE_VALGRIND=(--threshold=0.1 --heap-admin=16)
    repetir "Massif (1 de 3)" perfilar heap "$TMP/bloques" "${@:2}"
    explicar_fallo "$TMP/bloques"
    if [[ ! -s $TMP/bloques ]]; then
        sin_reparto "Valgrind no dio ningún perfil"
        return
    fi
    repetir "Massif por páginas (2 de 3)" perfilar paginas "$TMP/paginas" "${@:2}"
    OPCIONES_DE_VALGRIND=(--undef-value-errors=no) # aquí solo importan las fugas
    repetir "Memcheck (3 de 3)" buscar_fugas "$TMP/registro" "${@:2}"

    leer_homologo "$1" "$TMP/bloques" >"$TMP/por-bloques"
    leer_homologo "$1" "$TMP/paginas" >"$TMP/por-paginas"
    resumir_fugas "$TMP/registro" >"$TMP/fugas" || explicar_fallo "$TMP/registro"
    nucleo conciliar "$1" "$TMP"/{por-bloques,por-paginas,fugas}
}
