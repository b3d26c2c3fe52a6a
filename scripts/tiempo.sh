#!/usr/bin/env -S bash
# Uso: tiempo.sh [(labNN | CARPETA) [OPCIÓN...] | -- COMANDO...]
# Ejecuta un laboratorio (lab07 si no dices otro) o un comando bajo /usr/bin/time -v, y añade a su
# salida las cifras de time. Termina con el mismo estado que el comando.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh
# shellcheck source=lib/labs.sh
. "$LIB/labs.sh"
# shellcheck source=lib/herramientas.sh
. "$LIB/herramientas.sh"
# shellcheck source=lib/temporales.sh
. "$LIB/temporales.sh"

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
compilar nucleo "el núcleo"
if [[ $lab ]]; then
    exigir_lab "$lab"
    programa=$(programa_de "$lab")
    cronometrar "$programa" "${comando[@]}" | tee "$TMP/salida" | sin_fin -u || estado=${PIPESTATUS[0]}
else
    hasta_ctrl_c cronometrar "${comando[@]}" || estado=$?
fi

nucleo time "$TMP/time" "$estado" ${lab:+"$TMP/salida"}
((estado == 0)) || avisar "el comando no acabó bien: estado $estado"
exit "$estado"
