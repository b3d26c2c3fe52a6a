#!/usr/bin/env -S bash
# Uso: medir.sh [--mib N]
# Lee con leer_memoria procesos vivos de tamaño conocido: los laboratorios 07 y 03, en pausa.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
atender_ayuda "$@"
leer=$(programa_de lab08)
fases=$(programa_de lab07)
compartir=$(programa_de lab03)

# Deja al proceso en la pausa de esa fase. Lo que va imprimiendo queda en $TMP/objetivo.
avanzar_hasta() {
    local fila fase=''
    while IFS= read -r fila <&4; do
        echo "$fila" >>"$TMP/objetivo"
        [[ $fila != FASE:* ]] || fase=${fila#FASE: }
        [[ $fila != Pulsa* || $fase != "$1" ]] || return 0
        [[ $fila != Pulsa* ]] || echo >&5
    done
    fallar "el proceso de prueba no llegó a «$1»"
}

arrancar() {
    rm -f "$TMP"/{teclas,pantalla,objetivo}
    mkfifo "$TMP"/{teclas,pantalla}
    "$@" pausa <"$TMP/teclas" >"$TMP/pantalla" &
    exec 5>"$TMP/teclas" 4<"$TMP/pantalla"
}

terminar() {
    exec 5>&-
    cat <&4 >/dev/null
    wait $!
}

arrancar "$fases" --mib 32 "$@"
avanzar_hasta "RW sin tocar"
region=$(dato región "$TMP/objetivo")
echo "página: $(dato página "$TMP/objetivo"); región: $region bytes"
printf '\nFASE: región sin tocar\n'
"$leer" $!
echo >&5
avanzar_hasta "toda la región escrita"
printf '\nFASE: región escrita\n'
"$leer" $!
terminar

arrancar "$compartir" --comun $((region / 1048576))
avanzar_hasta "todos comparten"
mapfile -t pids < <(sed -nE 's/.*[ ;]PID=([0-9]+).*/\1/p' "$TMP/objetivo")
printf '\nFASE: dos procesos la comparten\n'
"$leer" --mapeos "${pids[@]}" "${pids[0]}" | grep -v '^  mapeo'
terminar
printf '\nFIN\n'
