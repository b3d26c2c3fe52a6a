# shellcheck shell=bash
# Lo que todo script necesita: dónde está el kit, errores, ayuda, y cómo llegar al núcleo.
#
# Hasta la primera línea en blanco, esto debe funcionar también con «sh» y con saltos de línea de
# Windows. Por eso cada línea acaba en un comentario, que se traga el CR; los scripts empiezan igual.
[ "${BASH_VERSION:-}" ] || exec bash "$0" "$@"                                   #
set +o posix                                                                     #
LIB=$(CDPATH='' cd -P -- "${BASH_SOURCE[0]%/*}" && pwd) RAIZ=${LIB%/scripts/lib} #
read -r primera <"${BASH_SOURCE[0]}"                                             #
[[ $primera != *$'\r' ]] || { echo "${0##*/}: esta copia tiene saltos de línea de Windows; arréglala con: make -C ${RAIZ@Q} reparar" >&2 && exit 2; } #

[[ ! ${MEMLAB_CARGADO:-} ]] || return 0
MEMLAB_CARGADO=1

set -Eeuo pipefail
shopt -s nullglob
unset CDPATH

# Un nombre de archivo puede traer secuencias de control: no deben llegar al terminal.
avisar() { printf '%s: %s\n' "${0##*/}" "${*//[[:cntrl:]]/?}" >&2; }

# El estado 2 es «mal uso o entrada ilegible»; el 1 queda para lo que se midió y salió mal.
fallar() {
    avisar "$@"
    exit 2
}

sin_salida() { fallar "no se pudo escribir la salida (¿disco lleno o tubería cerrada?)"; }
entregar() { cat "$@" || sin_salida; }

# La ayuda de un script es el comentario que lo encabeza.
atender_ayuda() {
    local argumento
    for argumento; do
        [[ $argumento =~ ^(-h|--help|--ayuda)$ ]] || continue
        sed -n '/^# shellcheck/q; 2,$s/^# \{0,1\}//p' "$0" | entregar -
        exit
    done
}

# Toda opción que el script no conoce acaba aquí.
otra_opcion() {
    atender_ayuda "$1"
    fallar "no entiendo «$1»; mira --ayuda"
}

exigir() { command -v "$1" >/dev/null || fallar "falta $1; instálalo con scripts/preparar.sh"; }

NUCLEO=$RAIZ/.build/anfitrion/nucleo
INSTRUMENTOS=$RAIZ/.build/instrumentos

# compilar OBJETIVO QUÉ_ES
compilar() {
    exigir make
    if [[ $1 =~ ^(nucleo|herramientas)$ && ! -x $NUCLEO || $1 == herramientas && ! -d $INSTRUMENTOS ]]; then
        avisar "compilando $2; solo tarda la primera vez…"
    fi
    MAKEFLAGS='' make -s -j2 --no-print-directory -C "$RAIZ" "$1" >&2 || fallar "$2 no compila"
}

# al_dia PROGRAMA FUENTE...: compara las fechas igual que make. Es un atajo, porque make tarda en
# arrancar más que memoria.sh en medir un programa breve.
al_dia() {
    local fuente
    for fuente in "${@:2}"; do [[ ! $fuente -nt $1 ]] || return 1; done
}
nucleo_al_dia() { al_dia "$NUCLEO" "$RAIZ"/scripts/{base,base/*,nucleo/*}/*.[ch]; }
instrumento_al_dia() {
    nucleo_al_dia && al_dia "$INSTRUMENTOS/sonda.so" "$RAIZ"/scripts/instrumentos/sonda/* &&
        al_dia "$INSTRUMENTOS/$1" "$RAIZ"/{common,scripts/base,scripts/base/*,scripts/instrumentos/*}/*.[ch]
}

# ser_nucleo ORDEN ARGUMENTO...: el núcleo hace el resto del script, y habla con su nombre.
ser_nucleo() {
    atender_ayuda "${2:-}"
    nucleo_al_dia || compilar nucleo "el núcleo"
    pasar_el_entorno
    exec -a "$0" "$NUCLEO" "$RAIZ" "$@"
}

# El comando del usuario debe recibir el entorno que nos dieron, no el que deja bash: va numerado.
pasar_el_entorno() {
    local memlab_entorno memlab_i
    mapfile -d '' memlab_entorno 2>/dev/null </proc/$$/environ || return 0
    export MEMLAB_ENTORNO=${#memlab_entorno[@]}
    for memlab_i in "${!memlab_entorno[@]}"; do export "MEMLAB_ENTORNO_$memlab_i=${memlab_entorno[memlab_i]}"; done
}

# ser_instrumento NOMBRE ARGUMENTO...: lo mismo, con uno de scripts/instrumentos/ordenes/.
ser_instrumento() {
    atender_ayuda "${2:-}"
    instrumento_al_dia "$1" || compilar herramientas "el kit"
    pasar_el_entorno
    exec -a "$0" "$INSTRUMENTOS/$1" "$RAIZ" "${@:2}"
}

# Un solo paso. Antes hay que haberlo compilado.
instrumento() { (exec -a "$0" "$INSTRUMENTOS/$1" "$RAIZ" "${@:2}"); }
nucleo() { (exec -a "$0" "$NUCLEO" "$RAIZ" "$@"); }

# Ningún script termina en silencio. Con el estado 2, «fallar» ya dio la causa desde una subshell.
paso_fallido() {
    ((BASHPID != $$ || $1 == 2)) ||
        fallar "no se pudo escribir o ejecutar un paso (estado $1); si arriba no hay otra causa, mira si el disco está lleno"
}

trap 'avisar interrumpido; exit 130' INT
trap 'trap - PIPE; sin_salida' PIPE
trap : XFSZ # así, pasar de «ulimit -f» es un error de escritura como los demás
trap 'paso_fallido $?' ERR
