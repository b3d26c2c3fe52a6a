#!/usr/bin/env bash
# Uso: comprobar.sh [--tap] [--entorno INFORME] [labNN [SALIDA...]]
# Ejecuta un laboratorio, o todos, y compara sus medidas con los rangos de expected/.
#   SALIDA             comprueba una salida guardada («-» es la entrada estándar)
#   --entorno INFORME  el informe de entorno.sh de la máquina donde se guardó
#   --tap              escribe los veredictos en formato TAP
# Estado: 0 bien; 1 algo MAL o que FALTA; 2 mal uso o entrada ilegible; 77 todo omitido.

# shellcheck source=lib/juicio.sh
. "$(dirname "$(readlink -f "$0")")/lib/juicio.sh"

tap=0 ilegible=0 informe='' argumentos=()
while (($#)); do
    case $1 in
    --tap) tap=1 ;;
    --entorno)
        [[ ${2:-} ]] || fallar "a --entorno le falta el informe"
        informe=$2
        shift
        ;;
    -?*) otra_opcion "$1" ;;
    *) argumentos+=("$1") ;;
    esac
    shift
done

labs=("${argumentos[@]:0:1}")
salidas=("${argumentos[@]:1}")
((${#labs[@]})) || mapfile -t labs < <(todos_los_labs)
for lab in "${labs[@]}"; do
    exigir_lab "$lab"
    compilar_rangos "$lab"
done

if [[ $informe ]]; then
    leer_entorno "$informe"
elif ((${#salidas[@]} == 0)); then
    medir_entorno
fi

for lab in "${labs[@]}"; do
    for salida in "${salidas[@]}"; do
        printf 'lab\t%s\t, %s\n' "$lab" "${salida//[[:cntrl:]]/?}"
        (juzgar "$lab" "$salida") || ilegible=1
    done
    if ((${#salidas[@]} == 0)); then
        progreso "Ejecutando $lab… "
        printf 'lab\t%s\n' "$lab"
        medir_y_juzgar "$lab"
        progreso
    fi
done >"$TMP/veredictos"

estado=0
programa_awk veredictos -v tap=$tap "$TMP/veredictos" >"$TMP/informe" || estado=$?
if ((!ilegible)) || grep -qv ^lab "$TMP/veredictos"; then entregar "$TMP/informe"; fi
if ((${#salidas[@]})) && grep -q ^FALTA "$TMP/veredictos"; then recordar_medir "$lab"; fi
exit $((ilegible ? 2 : estado))
