#!/usr/bin/env bash
# Uso: tiempo.sh [labNN [OPCIÓN...] | -- COMANDO...]
# Ejecuta un laboratorio (lab07 si no dices otro) o un comando bajo /usr/bin/time -v, y añade a su
# salida las cifras de time. Termina con el mismo estado que el comando.

# shellcheck source=lib/labs.sh
. "$(dirname "$(readlink -f "$0")")/lib/labs.sh"
# shellcheck source=lib/herramientas.sh
. "$LIB/herramientas.sh"

lab=''
case ${1:-} in
--) (($# > 1)) || fallar "falta el comando tras «--»" ;;
-*) otra_opcion "$1" ;;
*) lab=${1:-lab07} ;;
esac
comando=("${@:2}")

ruta_de_time >/dev/null || fallar "falta GNU time; instálalo con scripts/preparar.sh"
hay_time || fallar "$(ruta_de_time) no es GNU time, y los demás no miden igual; ejecuta scripts/preparar.sh"

cronometrar() { "$(ruta_de_time)" -v -o "$TMP/time" -- "$@"; }

estado=0
: >"$TMP/salida.tsv"
if [[ $lab ]]; then
    exigir_lab "$lab"
    programa=$(programa_de "$lab")
    cronometrar "$programa" "${comando[@]}" | tee "$TMP/salida" | sin_fin -u || estado=${PIPESTATUS[0]}
    leer_salida "$TMP/salida" "salida de $lab" >"$TMP/salida.tsv"
else
    hasta_ctrl_c cronometrar "${comando[@]}" || estado=$?
fi

LAB=$lab ESTADO=$estado programa_awk tiempo "$TMP/time" "$TMP/salida.tsv" >"$TMP/cifras"
entregar "$TMP/cifras"
((estado == 0)) || avisar "el comando no acabó bien: estado $estado"
exit "$estado"
