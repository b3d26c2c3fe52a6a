# shellcheck shell=bash
# Encontrar, compilar y arrancar un laboratorio.

# shellcheck source=comun.sh
. "$(dirname "${BASH_SOURCE[0]}")/comun.sh"
# shellcheck source=trabajo.sh
. "$LIB/trabajo.sh"

todos_los_labs() {
    local rangos
    for rangos in "$RAIZ"/expected/lab[0-9][0-9].txt; do basename "$rangos" .txt; done
}

no_existe() {
    fallar "no existe el laboratorio «$1»; hay: $(cd "$RAIZ/expected" && echo {lab,reto}[0-9][0-9].txt | sed 's/\.txt//g')"
}

es_reto() { [[ $1 == reto[0-9][0-9] && -d $RAIZ/labs/$1 ]]; }

# Donde va un laboratorio vale también un reto, o la carpeta de un estudiante.
exigir_lab() {
    es_carpeta "$1" || [[ ${1%/} =~ ^(lab|reto)[0-9][0-9]$ && -d $RAIZ/labs/$1 ]] || no_existe "$1"
}

# Un kit instalado no se recompila: si alguien lo edita, mediría el programa de antes.
exigir_fuentes_intactas() {
    local cambiada
    [[ -f $RAIZ/fuentes.sha256 && ! -f $RAIZ/Makefile ]] || return 0
    cambiada=$(cd "$RAIZ" && grep -E " (common|labs/$1)/" fuentes.sha256 | sha256sum --quiet -c 2>/dev/null) ||
        fallar "${cambiada%%:*} ha cambiado, pero un kit instalado no se recompila; trabaja en una copia: nuevo.sh $1"
}

# Compila un laboratorio e imprime la ruta de su programa. Un medir.sh recibe así el del estudiante.
programa_de() {
    local programa lab=${1%/}
    if [[ $lab == "${MEMLAB_LAB:-}" ]]; then
        echo "$MEMLAB_PROGRAMA"
    elif es_carpeta "$1"; then
        compilar_carpeta "$1"
    elif es_reto "$lab"; then
        compilar_carpeta "$RAIZ/labs/$lab"
    else
        exigir_fuentes_intactas "$lab"
        compilar "$lab" "$lab"
        for programa in "$RAIZ/$lab"/*; do
            [[ -x $programa && -f $RAIZ/labs/$lab/${programa##*/}.c ]] && echo "$programa" && return
        done
        fallar "no se encuentra el programa de $lab"
    fi
}

# ejecutar_lab labNN [OPCIÓN...]: la única forma de medir un laboratorio. No vuelve.
ejecutar_lab() {
    local programa nombre
    programa=$(programa_de "$1") || exit
    nombre=$(nombre_de "$1")
    if es_reto "$nombre"; then
        compilar "$nombre" "el juez de $nombre"
        exec "$RAIZ/$nombre/juez" "$programa" "${@:2}"
    fi
    [[ -f $RAIZ/labs/$nombre/medir.sh ]] || exec "$programa" "${@:2}"
    MEMLAB_LAB=$nombre MEMLAB_PROGRAMA=$programa exec bash "$RAIZ/labs/$nombre/medir.sh" "${@:2}"
}

# Una salida sin su FIN, para añadirle algo detrás. Con -u no retiene ninguna línea, como pide «pausa».
sin_fin() { sed '/^FIN$/d' "$@"; }

# Para los medir.sh: el número que una salida da a un parámetro o, la primera vez, a una clave.
dato() { sed -nE "/(^|[ ;])$1(: |=)/{s/^(.*[ ;])?$1(: |=)([-0-9.]+|NA).*/\\3/p;q}" "$2"; }
