#!/usr/bin/env -S bash
# Uso: medir.sh [--mib N]
# Lee con leer_memoria procesos vivos de tamaño conocido: los laboratorios 07 y 03, en pausa.
# Después lee la copia de /proc de esta carpeta, que tiene swap.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
# shellcheck source=../../scripts/lib/pausas.sh
. "$LIB/pausas.sh"
atender_ayuda "$@"
leer=$(programa_de lab08)
fases=$(programa_de lab07)
compartir=$(programa_de lab03)

# mirar FASE ARGUMENTO...: que una lectura falle también es un resultado.
mirar() {
    local estado=0
    printf '\nFASE: %s\n' "$1"
    "$leer" "${@:2}" || estado=$?
    echo "leer_memoria: estado=$estado"
}

compartir_entre() {
    arrancar "$compartir" --procesos "$@"
    avanzar_hasta "todos comparten"
    mapfile -t pids < <(nucleo citar valor "$TMP/objetivo" 'proceso *.PID')
}

arrancar "$fases" --mib 32 "$@"
avanzar_hasta "RW sin tocar"
region=$(nucleo citar valor "$TMP/objetivo" región)
echo "página: $(nucleo citar valor "$TMP/objetivo" página); región: $region bytes"
mirar "región sin tocar" "$padre"
echo >&5
avanzar_hasta "toda la región escrita"
mirar "región escrita" "$padre"
terminar

compartir_entre 2 --comun $((region / 1048576))
mirar "dos procesos la comparten" --mapeos "${pids[@]}" "${pids[0]}" | grep -v '^  mapeo'
terminar

compartir_entre 3 --comun 3 --privada 1
mirar "tres procesos comparten 3 MiB" --mapeos "${pids[@]}" | grep -v '^  mapeo'
mirar "árbol de los que comparten" --arbol "$padre"
terminar

mirar "copia con swap" --proc "$RAIZ/labs/lab08/proc" --mapeos 10
mirar "copia sin el PID 99" --proc "$RAIZ/labs/lab08/proc" 10 99 2>/dev/null # esa queja es la esperada
printf '\nFIN\n'
