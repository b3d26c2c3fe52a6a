#!/usr/bin/env -S bash
# Uso: medir.sh [--mib N] [pausa]
# Ejecuta limite en un cgroup de 64 MiB, que pide a «systemd-run --user» si no está ya en uno pequeño.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
atender_ayuda "$@"
limite=$(programa_de lab19)

if bash "$LIB/grupo.sh" true; then exec bash "$LIB/grupo.sh" "$limite" "$@"; fi

# Antes de negarse, el programa imprime sus parámetros: con ellos se corrigen las predicciones.
salida=$("$limite" "$@" 2>&1 </dev/null) || true
[[ $salida == PID:* ]] || { echo "$salida" >&2 && exit 1; }
entregar - <<FIN_DEL_AVISO
${salida%%$'\n'*}
No se ha medido nada, porque aquí no hay un cgroup pequeño ni systemd-run lo consigue.
El guion dice cómo tener uno, y en labs/lab19/grabada.txt hay una ejecución de otra máquina.

FIN
FIN_DEL_AVISO
