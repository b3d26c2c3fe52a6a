#!/usr/bin/env bash
# Uso: tabla.sh [--csv | --json] [SALIDA]
# Muestra como tabla la salida de cualquier laboratorio. Sin SALIDA, lee la entrada estándar.
#   --csv   una fila por medida, para una hoja de cálculo
#   --json  lo mismo en JSON, donde NA es null

# shellcheck source=lib/labs.sh
. "$(dirname "$(readlink -f "$0")")/lib/labs.sh"

formato='' salida=''
for argumento; do
    case $argumento in
    --csv | --json)
        [[ ! $formato ]] || fallar "elige un solo formato: --csv o --json"
        formato=${argumento#--}
        ;;
    -?*) otra_opcion "$argumento" ;;
    *)
        [[ ! $salida ]] || fallar "sobra «$argumento»: se lee una sola salida"
        salida=$argumento
        ;;
    esac
done
[[ $salida || ! -t 0 ]] || fallar "falta la salida; por ejemplo: ./lab07/fases_memoria | $0"

leer_salida "${salida:--}" >"$TMP/salida.tsv"
grep -q ^medida "$TMP/salida.tsv" || fallar "${salida:-la entrada}: no contiene ninguna medida"
if [[ $formato ]]; then
    programa_awk exportar -v formato="$formato" "$TMP/salida.tsv"
else
    programa_awk tabla "$TMP/salida.tsv"
fi >"$TMP/tabla"
entregar "$TMP/tabla"
