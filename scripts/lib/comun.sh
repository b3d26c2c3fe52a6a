# shellcheck shell=bash
# Lo que todo script necesita: dónde está el kit, errores, ayuda y archivos temporales.

[[ ! ${MEMLAB_CARGADO:-} ]] || return 0
MEMLAB_CARGADO=1

set -Eeuo pipefail
shopt -s nullglob
unset CDPATH

LIB=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck disable=SC2034 # la usan quienes cargan este archivo
RAIZ=${LIB%/scripts/lib}

# Un nombre de archivo puede traer secuencias de control: no deben llegar al terminal.
avisar() { printf '%s: %s\n' "${0##*/}" "${*//[[:cntrl:]]/?}" >&2; }

# El estado 2 es «mal uso o entrada ilegible»; el 1 queda para lo que se midió y salió mal.
fallar() {
    avisar "$@"
    exit 2
}

# Toda opción que el script no conoce acaba aquí. La ayuda es el comentario que lo encabeza.
otra_opcion() {
    case $1 in
    -h | --help | --ayuda) sed -n '2,/^$/s/^# \{0,1\}//p' "$0" | entregar - ;;
    *) fallar "no entiendo «$1»; mira --ayuda" ;;
    esac
    exit
}

exigir() { command -v "$1" >/dev/null || fallar "falta $1; instálalo con scripts/preparar.sh"; }

sin_salida() { fallar "no se pudo escribir la salida (¿disco lleno o tubería cerrada?)"; }
entregar() { cat "$@" || sin_salida; }

# En la locale C, todos los awk leen bytes y escriben punto decimal. No se exporta: los comandos
# del usuario conservan la suya.
awk() { LC_ALL=C command awk "$@"; }

# Ejecuta scripts/lib/$1.awk, que recibe sus datos por la entrada o por el entorno, nunca como código.
programa_awk() { PROGRAMA=${0##*/} awk -F '\t' -f "$LIB/texto.awk" -f "$LIB/$1.awk" "${@:2}"; }

# Un aviso de una línea, que el siguiente borra. Solo se ve en un terminal.
progreso() { [[ ! -t 2 ]] || printf '\r\033[K%s' "$*" >&2; }

# Ningún script termina en silencio. Con el estado 2, «fallar» ya dio la causa desde una subshell.
paso_fallido() {
    ((BASHPID != $$ || $1 == 2)) ||
        fallar "no se pudo escribir o ejecutar un paso (estado $1); si arriba no hay otra causa, mira si el disco está lleno"
}

# shellcheck source=temporales.sh
. "$LIB/temporales.sh"
trap 'trap - PIPE; sin_salida' PIPE
trap : XFSZ # así, pasar de «ulimit -f» es un error de escritura como los demás
trap 'paso_fallido $?' ERR
