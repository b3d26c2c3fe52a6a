#!/usr/bin/env -S bash
# Uso: memoria.sh [--heap] [--intervalo MS] (--pid PID | -- COMANDO...)
# ¿Cuánta memoria usa un programa? Lo sigue con todos sus descendientes y explica su pico en una
# pantalla. Deja en resultados/ las muestras y una gráfica.
#   --pid PID       mira un proceso que ya existe, hasta que termine o pulses Ctrl-C
#   --intervalo MS  entre dos muestras; si no lo dices, 2 ms al principio y luego 20 o más
#   --heap          repite el comando bajo Valgrind, y dice qué parte del pico es de malloc
# Termina con el mismo estado que el comando.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh
# shellcheck source=lib/labs.sh
. "$LIB/labs.sh"
# shellcheck source=lib/herramientas.sh
. "$LIB/herramientas.sh"
# shellcheck source=lib/temporales.sh
. "$LIB/temporales.sh"

heap='' pid='' opciones=() comando=()
while (($#)); do
    case $1 in
    --heap) heap=1 ;;
    --pid | --intervalo)
        [[ ${2:-} =~ ^[0-9]+$ ]] || fallar "$1 necesita un número entero"
        [[ $1 != --pid ]] || pid=$2
        opciones+=("$1" "$2")
        shift
        ;;
    --)
        (($# > 1)) || fallar "falta el comando tras «--»"
        comando=("${@:2}")
        break
        ;;
    -*) otra_opcion "$1" ;;
    *) fallar "no entiendo «$1»; el comando va detrás de «--»" ;;
    esac
    shift
done
[[ $pid || ${#comando[@]} != 0 ]] || fallar "falta qué medir: «-- COMANDO» o «--pid PID»; mira --ayuda"
[[ ! $pid || ${#comando[@]} == 0 ]] || fallar "o --pid o un comando, pero no los dos"
[[ ! $pid || ! $heap ]] || fallar "--heap tiene que repetir el comando: no sirve con --pid"

nombre=${pid:-${comando[0]##*/}}
nombre=${nombre//[^[:alnum:]._+-]/_}
destino=resultados/memoria-${nombre:0:50}
if [[ -e resultados ]]; then carpeta=resultados; else carpeta=.; fi
[[ -d $carpeta && -w $carpeta && -x $carpeta ]] || fallar "no se puede escribir en $PWD/resultados; cambia de carpeta"

# El comando recibe el entorno que nos dieron: aquí han cambiado variables como TMP o LIB.
ser_monitor() {
    local entorno
    trap - INT QUIT
    mapfile -d '' entorno </proc/$$/environ
    export PWD "${entorno[@]}" 2>/dev/null || true
    exec -a "$0" "$@"
}

# En segundo plano, para poder pasarle un Ctrl-C. Ahí bash le quitaría la entrada y dos señales.
vigilar() {
    local vigia interrumpido
    ser_monitor "$monitor" --resumen --salida "$TMP/muestras" "${opciones[@]}" -- "${comando[@]}" <&0 &
    vigia=$!
    trap 'interrumpido=1; kill -INT $vigia 2>/dev/null || true' INT
    while interrumpido='' estado=0; do
        wait $vigia || estado=$?
        [[ $interrumpido ]] || break
    done
    trap interrumpir INT
}

compilar nucleo "el núcleo"
monitor=$(programa_de lab13)
if [[ $heap ]]; then
    # shellcheck source=lib/heap.sh
    . "$LIB/heap.sh"
    anunciar_heap
fi
[[ ! $pid ]] || avisar "mirando el PID $pid; Ctrl-C para ver el informe"
vigilar
grep -qsx FIN "$TMP/muestras" || exit $((estado > 1 ? estado : 2)) # el monitor ya dijo por qué
# Si un Ctrl-C coincide con el final, el «wait» de bash pierde el estado; el informe no.
estado=$(sed -nE 's/^  programa=.*; estado=([0-9]+); duración=[0-9.]+ s;.*/\1/p' "$TMP/muestras")
[[ $estado ]] || estado=$((${#comando[@]} ? 130 : 0))

{ echo && sin_fin "$TMP/muestras" | sed '/^FASE: ejecución$/,$!d'; } >"$TMP/informe"
entregar "$TMP/informe"
nucleo guardar "$TMP/muestras" "$destino.txt"
echo "Muestras: $destino.txt"
if ! hay_gnuplot; then
    avisar "falta gnuplot: no habrá gráfica; instálalo con scripts/preparar.sh"
elif nucleo dibujar "$RAIZ/scripts/graficas/memoria.gp" "$TMP/muestras" >"$TMP/grafica"; then
    nucleo guardar "$TMP/grafica" "$destino.svg"
    echo "Gráfica: $destino.svg"
fi
[[ ! $heap ]] || explicar_heap "$TMP/informe" "${comando[@]}"
printf '\nFIN\n'
exit "$estado"
