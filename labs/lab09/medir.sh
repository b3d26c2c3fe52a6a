#!/usr/bin/env -S bash
# Uso: medir.sh [--usado MIB] [--retenido MIB]
# Ejecuta pool y lo compara, en tres casos, con lo que ven Massif, en sus dos modos, y Memcheck.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/valgrind.sh
. "$LIB/valgrind.sh"
atender_ayuda "$@"
compilar nucleo "el núcleo"
pool=$(programa_de lab09)
leer=$(programa_de lab11)
# Aquí solo importan los totales: sin estos dos análisis, Valgrind tarda la mitad.
OPCIONES_DE_VALGRIND=(--read-inline-info=no --memcheck:undef-value-errors=no)

# kib CLAVE ARCHIVO: ese dato, en bytes, pasado a KiB.
kib() { echo "$(($(dato "$1" "$2") / 1024)) KiB"; }

# comparar CASO OPCIÓN...: una línea con lo que dice cada instrumento, en una ejecución para cada uno.
comparar() {
    local modo d=$TMP/$1
    "$pool" "${@:2}" | tac >"$d.nativo"
    printf '  %s: vivos=%s KiB; Rss=%s KiB; ' "$1" "$(dato vivos "$d.nativo")" "$(dato Rss <(grep vivos "$d.nativo"))"
    if ((sin_valgrind)); then
        echo 'heap=NA; páginas=NA; alcanzables=NA; perdidos=NA; causa="Valgrind no está instalado o no arranca"'
        return
    fi
    for modo in heap paginas; do
        perfilar $modo "$d.perfil" "$pool" "${@:2}" >/dev/null || sin_medida "$d.perfil"
        "$leer" "$d.perfil" | sed '1,/^FASE: pico/d' >"$d.$modo"
    done
    buscar_fugas "$d.registro" "$pool" "${@:2}" >/dev/null || sin_medida "$d.registro"
    resumir_fugas "$d.registro" >"$d.fugas"
    echo "heap=$(kib heap "$d.heap"); páginas=$(kib heap "$d.paginas"); alcanzables=$(kib alcanzables "$d.fugas");" \
        "perdidos=$(kib perdidos "$d.fugas"); $(grep -o 'veredicto=.*' "$d.fugas")"
}

"$pool" "$@" --fuga | sin_fin -
if hay_valgrind; then sin_valgrind=0; else sin_valgrind=1; fi
comparar "el pool" "$@" --retenido 0 >"$TMP/1" &
casos=($!)
comparar "con retenidos" "$@" >"$TMP/2" &
casos+=($!)
comparar "con fuga" "$@" --fuga >"$TMP/3" &
for caso in "${casos[@]}" $!; do wait "$caso"; done
echo "FASE: tabla"
cat "$TMP"/[123]
printf '\nFIN\n'
