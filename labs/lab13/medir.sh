#!/usr/bin/env -S bash
# Uso: medir.sh [--mib N]
# Vigila un comando que descansa, provoca una ráfaga de fallos de tamaño conocido y vuelve a descansar.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
atender_ayuda "$@"
monitor=$(programa_de lab13)
fases=$(programa_de lab07)

# shellcheck disable=SC2016 # lo expande la otra shell
"$monitor" --intervalo 50 --salida "$TMP/registro" -- \
    sh -c 'sleep 0.2 && "$@" && sleep 0.2' sh "$fases" "$@" >"$TMP/rafaga"
echo "región: $(dato región "$TMP/rafaga") bytes"
cat "$TMP/registro"
