# shellcheck shell=bash
# Encontrar, compilar y arrancar un laboratorio.

# shellcheck source=comun.sh
. "$(dirname "${BASH_SOURCE[0]}")/comun.sh"

todos_los_labs() {
    local rangos
    for rangos in "$RAIZ"/expected/lab[0-9][0-9].txt; do basename "$rangos" .txt; done
}

exigir_lab() {
    [[ $1 == lab[0-9][0-9] && -d $RAIZ/labs/$1 ]] ||
        fallar "no existe el laboratorio «$1»; hay: $(todos_los_labs | xargs)"
}

# Compila un laboratorio e imprime la ruta de su programa.
programa_de() {
    local programa
    compilar "$1" "$1"
    for programa in "$RAIZ/$1"/*; do
        [[ -x $programa && -f $RAIZ/labs/$1/${programa##*/}.c ]] && echo "$programa" && return
    done
    fallar "no se encuentra el programa de $1"
}

# ejecutar_lab labNN [OPCIÓN...]: la única forma de medir un laboratorio. No vuelve.
ejecutar_lab() {
    local programa
    programa=$(programa_de "$1") || exit
    [[ ! -f $RAIZ/labs/$1/medir.sh ]] || exec bash "$RAIZ/labs/$1/medir.sh" "${@:2}"
    exec "$programa" "${@:2}"
}

# Una salida sin su FIN, para añadirle algo detrás. Con -u no retiene ninguna línea, como pide «pausa».
sin_fin() { sed '/^FIN$/d' "$@"; }

# Para los medir.sh: el número que una salida da a un parámetro o, la primera vez, a una clave.
dato() { sed -nE "/(^|[ ;])$1(: |=)/{s/^(.*[ ;])?$1(: |=)([-0-9.]+|NA).*/\\3/p;q}" "$2"; }
