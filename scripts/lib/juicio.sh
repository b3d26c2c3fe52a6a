# shellcheck shell=bash
# Juzgar una salida con los rangos de expected/.

# shellcheck source=labs.sh
. "$(dirname "${BASH_SOURCE[0]}")/labs.sh"

# Deja en $TMP/labNN.awk los rangos de un laboratorio, ya traducidos.
compilar_rangos() {
    [[ ! -f $TMP/$1.awk ]] || return 0
    copiar_entrada "$RAIZ/expected/$1.txt" "$TMP/rangos" 1
    copiar_entrada "$RAIZ/expected/confusiones.txt" "$TMP/confusiones" 1
    programa_awk rangos -v lab="$1" "$TMP/confusiones" "$TMP/rangos" >"$TMP/traducidos" || exit 2
    mv "$TMP/traducidos" "$TMP/$1.awk"
}

# con_rangos labNN PROGRAMA [OPCIÓN DE AWK...]: lo aplica a $TMP/entorno.tsv y $TMP/salida.tsv.
con_rangos() {
    programa_awk formulas -f "$TMP/$1.awk" -f "$LIB/$2.awk" "${@:3}" "$TMP/entorno.tsv" "$TMP/salida.tsv"
}

# leer_entorno INFORME: deja sus registros en $TMP/entorno.tsv. Sin informe, nada se omite.
leer_entorno() {
    leer_salida "$@" >"$TMP/entorno.tsv" || exit 2
    grep -qi $'^fase\t.*\tcapacidades$' "$TMP/entorno.tsv" ||
        fallar "${2:-$1}: no es un informe de scripts/entorno.sh"
}

medir_entorno() {
    "$RAIZ/scripts/entorno.sh" >"$TMP/entorno.txt" || fallar "no se pudo examinar el entorno"
    leer_entorno "$TMP/entorno.txt"
}

# juzgar labNN SALIDA [NOMBRE]: escribe los veredictos y deja los registros en $TMP/salida.tsv.
juzgar() {
    compilar_rangos "$1"
    leer_salida "${@:2}" >"$TMP/salida.tsv" || exit 2
    ORIGEN=${3:-$2} con_rangos "$1" juez || exit 2
}

juzgar_una_ejecucion() {
    local estado=0
    ejecutar_lab "$@" >"$TMP/salida.txt" || estado=$?
    (juzgar "$1" "$TMP/salida.txt" "salida de $1") ||
        printf 'MAL\t\tsalida\t\t\tNo respeta el formato del kit.\n'
    ((estado == 0)) || printf 'MAL\t\tejecución\t\t\t%s %s.\n' "$1" "$(como_termino $estado)"
}

# Las páginas que el kernel ha reclamado, o cambiado de sitio al compactar la RAM.
trasiego() { grep -sE '^(pgsteal|pgmigrate)' /proc/vmstat || true; }

# El trasiego va por ráfagas: repetir enseguida sería caer en la misma.
esperar_calma() {
    local antes
    for _ in {1..10}; do
        antes=$(trasiego)
        sleep 0.2
        [[ $(trasiego) != "$antes" ]] || break
    done
}

# medir_y_juzgar labNN [OPCIÓN...]: como juzgar, con una ejecución nueva que queda en $TMP/salida.txt.
# El kernel puede quitarle páginas a un experimento correcto, y smaps no sabe repartir la que está
# moviendo. Solo si consta ese trasiego se repite la medida; un programa equivocado falla siempre.
medir_y_juzgar() {
    local intento antes
    compilar_rangos "$1"
    for intento in 1 2 3; do
        antes=$(trasiego)
        juzgar_una_ejecucion "$@" >"$TMP/intento"
        if ((intento == 3)) || [[ $(trasiego) == "$antes" ]] || ! grep -q $'^MAL\t[^\t]' "$TMP/intento"; then break; fi
        avisar "$1 salió MAL mientras el kernel reclamaba o movía páginas: se repite la medida"
        esperar_calma
    done
    cat "$TMP/intento"
}

: >"$TMP/entorno.tsv" && : >"$TMP/salida.tsv"
