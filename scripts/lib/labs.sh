# shellcheck shell=bash
# Encontrar, compilar y ejecutar un laboratorio, y leer lo que imprime.

# shellcheck source=comun.sh
. "$(dirname "${BASH_SOURCE[0]}")/comun.sh"

PLAZO=120 # segundos; el laboratorio más lento tarda unos pocos
MAX_SALIDA_MIB=128

todos_los_labs() {
    local rangos
    for rangos in "$RAIZ"/expected/lab[0-9][0-9].txt; do basename "$rangos" .txt; done
}

exigir_lab() {
    [[ $1 == lab[0-9][0-9] && -d $RAIZ/labs/$1 ]] ||
        fallar "no existe el laboratorio «$1»; hay: $(todos_los_labs | xargs)"
}

# Imprime la ruta del programa de un laboratorio. En una copia de trabajo, antes lo compila.
programa_de() {
    local programa
    if [[ -f $RAIZ/Makefile ]]; then
        exigir make
        MAKEFLAGS='' make -s --no-print-directory -C "$RAIZ" "$1" >&2 || fallar "$1 no compila"
    fi
    for programa in "$RAIZ/$1"/*; do
        [[ -x $programa && -f $RAIZ/labs/$1/${programa##*/}.c ]] && echo "$programa" && return
    done
    fallar "no se encuentra el programa de $1"
}

como_termino() {
    if (($1 == 124 && SECONDS >= PLAZO)); then
        echo "no terminó en $PLAZO s"
    elif (($1 > 128 && $1 < 160)); then
        echo "murió por la señal $(kill -l "$1")"
    else
        echo "terminó con estado $1"
    fi
}

# ejecutar_lab labNN [OPCIÓN...]: la única forma de medir un laboratorio. Devuelve su estado.
ejecutar_lab() {
    local comando
    comando=$(programa_de "$1") || return
    [[ ! -f $RAIZ/labs/$1/medir.sh ]] || comando=$RAIZ/labs/$1/medir.sh
    no_dejar_huerfanos
    # En segundo plano, para que un Ctrl-C llegue a «recoger», y de ahí a todos sus procesos.
    timeout -k 5 "$PLAZO" "$comando" "${@:2}" </dev/null &
    wait $! 2>/dev/null
}

recordar_medir() {
    [[ ! -f $RAIZ/labs/$1/medir.sh ]] || avisar "la salida completa de $1 no es la de su programa, sino la de labs/$1/medir.sh"
}

# copiar_entrada ARCHIVO DESTINO MIB: lee un archivo del usuario («-» es stdin), con un tope.
copiar_entrada() {
    if [[ $1 != - ]]; then
        [[ -e $1 ]] || fallar "$1: el archivo no existe"
        [[ ! -d $1 ]] || fallar "$1: es un directorio"
        [[ -r $1 ]] || fallar "$1: sin permiso de lectura"
    fi
    head -c $(($3 * 1048576 + 1)) -- "$1" >"$2" || fallar "$1: no se pudo copiar a $TMP"
    (($(wc -c <"$2") <= $3 * 1048576)) || fallar "$1: pasa del límite de $3 MiB"
}

# leer_salida ARCHIVO [NOMBRE]: una salida del kit, convertida en los registros de lector.awk.
leer_salida() {
    copiar_entrada "$1" "$TMP/entrada" "$MAX_SALIDA_MIB"
    # Hay awk que tardan minutos en leer una línea enorme; recortada, el lector la rechaza igual.
    cut -b -262145 "$TMP/entrada" | ORIGEN=${2:-$1} programa_awk lector
}

# Una salida sin su FIN, para añadirle algo detrás. Con -u no retiene ninguna línea, como pide «pausa».
sin_fin() { sed '/^FIN$/d' "$@"; }

# Para los medir.sh: el número que una salida da a un parámetro o, la primera vez, a una clave.
dato() { sed -nE "/(^|[ ;])$1(: |=)/{s/^(.*[ ;])?$1(: |=)([-0-9.]+|NA).*/\\3/p;q}" "$2"; }

# Para los medir.sh: su propia ayuda, sin pasársela al laboratorio.
atender_ayuda() { [[ ! ${1:-} =~ ^(-h|--help|--ayuda)$ ]] || otra_opcion "$1"; }
