#!/usr/bin/env -S bash
# Uso: medir.sh [--usado MIB] [--retenido MIB]
# Ejecuta pool y lo compara, en tres casos, con lo que ven Massif, en sus dos modos, y Memcheck.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
atender_ayuda "$@"
compilar instrumentos "el kit"
pool=$(programa_de lab09)

# kib ARCHIVO MEDIDA: una cifra de bytes, en KiB.
kib() {
    local bytes
    bytes=$(nucleo citar valor "$1" "$2")
    [[ $bytes == NA ]] && echo NA || echo "$((bytes / 1024)) KiB"
}

# comparar CASO ÚLTIMA_FASE OPCIÓN...: una línea con lo que dice cada instrumento, en una ejecución para cada uno.
comparar() {
    local modo d=$TMP/$1
    no_dejar_huerfanos
    "$pool" "${@:3}" >"$d.nativo"
    printf '  %s: %s; ' "$1" "$(nucleo citar medidas "$d.nativo" "$2 > vivos" "$2 > Rss")"
    if ((sin_valgrind)); then
        echo 'heap=NA; páginas=NA; alcanzables=NA; perdidos=NA; causa="Valgrind no está instalado o no arranca"'
        return
    fi
    for modo in heap paginas memcheck; do
        # Aquí solo importan los totales: sin estos dos análisis, Valgrind tarda la mitad.
        instrumento perfilar $modo --read-inline-info=no --memcheck:undef-value-errors=no -- "$pool" "${@:3}" >"$d.$modo" ||
            fallar "bajo Valgrind, el programa terminó con estado $?"
    done
    echo "heap=$(kib "$d.heap" 'pico > heap'); páginas=$(kib "$d.paginas" 'pico > heap');" \
        "alcanzables=$(kib "$d.memcheck" alcanzables); perdidos=$(kib "$d.memcheck" perdidos);" \
        "$(nucleo citar medidas "$d.memcheck" veredicto)"
}

"$pool" "$@" --fuga | grep --line-buffered -vx FIN
instrumento perfilar probar && sin_valgrind=0 || sin_valgrind=1
comparar "el pool" "bloques retenidos" "$@" --retenido 0 >"$TMP/1" &
casos=($!)
comparar "con retenidos" "bloques retenidos" "$@" >"$TMP/2" &
casos+=($!)
comparar "con fuga" "bloques perdidos" "$@" --fuga >"$TMP/3" &
for caso in "${casos[@]}" $!; do wait "$caso"; done
echo "FASE: tabla"
cat "$TMP"/[123]
printf '\nFIN\n'
