# shellcheck shell=bash
# Ejecutar un comando bajo Massif o Memcheck. Las dos funciones devuelven el estado del comando.

# shellcheck source=labs.sh
. "$(dirname "${BASH_SOURCE[0]}")/labs.sh"
# shellcheck source=herramientas.sh
. "$LIB/herramientas.sh"
# shellcheck source=temporales.sh
. "$LIB/temporales.sh"

# bajo_valgrind OPCIÓN_DEL_ARCHIVO DESTINO OPCIONES COMANDO...
bajo_valgrind() {
    local estado=0 opciones programa
    read -ra opciones <<<"$3"
    programa=$(type -P -- "$4") || programa=/dev/null
    # Sin esto, Valgrind no encuentra el malloc de musl.
    if head -c 4096 -- "$programa" | grep -a ld-musl >/dev/null; then
        opciones+=(--soname-synonyms=somalloc=NONE)
    fi
    no_dejar_huerfanos
    # Cada fork escribe su propio archivo; el que importa es el del primer proceso.
    (
        echo $BASHPID >"$2.pid"
        [[ $3 != *=massif* || $3 == *pages-as-heap* ]] || precargar_un_ultimo_free "$2.lib"
        ser_valgrind --vgdb=no "$1=${2//%/%%}.%p" "${opciones[@]}" -- "${@:4}"
    ) || estado=$?
    [[ ! -f $2.$(<"$2.pid") ]] || mv -- "$2.$(<"$2.pid")" "$2"
    return $estado
}

# Pasadas cien instantáneas, Massif se salta algunas, y solo busca el pico cuando hay un free: si el
# heap crece hasta el final, pierde los últimos bloques. Esta biblioteca da ese free al salir.
precargar_un_ultimo_free() {
    mkdir -p "$1"
    cc -shared -fPIC -nostdlib -fno-builtin -x c -o "$1/ultimo_free.so" - 2>/dev/null <<<'#include <stdlib.h>
        __attribute__((destructor)) static void al_salir(void) { free(malloc(0)); }' || return 0
    # LD_PRELOAD no admite espacios en una ruta; LD_LIBRARY_PATH, sí.
    export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$1
    export LD_PRELOAD=${LD_PRELOAD:+$LD_PRELOAD:}ultimo_free.so
}

# perfilar heap|paginas|pilas PERFIL COMANDO...
perfilar() {
    local massif='-q --tool=massif --time-unit=B --detailed-freq=1 --peak-inaccuracy=0'
    [[ $1 != paginas ]] || massif+=' --pages-as-heap=yes'
    [[ $1 != pilas ]] || massif+=' --stacks=yes'
    bajo_valgrind --massif-out-file "$2" "$massif" "${@:3}"
}

# buscar_fugas REGISTRO COMANDO...
buscar_fugas() { bajo_valgrind --log-file "$1" '--leak-check=full --show-leak-kinds=all' "${@:2}"; }

resumir_fugas() { LC_ALL=C awk -f "$LIB/memcheck.awk" "$1"; }
