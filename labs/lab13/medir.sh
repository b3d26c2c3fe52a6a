#!/usr/bin/env -S bash
# Uso: medir.sh [--mib N]
# Vigila un comando que descansa, provoca una ráfaga de fallos de tamaño conocido y vuelve a descansar.
# Al final lee la copia de /proc de esta carpeta, cuyas cifras se conocen.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
atender_ayuda "$@"
monitor=$(programa_de lab13)
fases=$(programa_de lab07)

# Descansa esperando a una tubería muda, y no con sleep, cuyo arranque cuesta cientos o miles de fallos.
mkfifo "$TMP/muda"
# shellcheck disable=SC2016 # lo expande la otra shell
"$monitor" --intervalo 50 --salida "$TMP/registro" -- \
    bash -c 'read -rt 0.2; "$@" || exit; read -rt 0.2; exit 0' bash "$fases" "$@" <>"$TMP/muda" >"$TMP/rafaga"
echo "región: $(nucleo citar valor "$TMP/rafaga" región) bytes"
nucleo citar fases "$TMP/registro"

echo "FASE: copia de /proc"
"$monitor" --proc "$RAIZ/labs/lab13/proc" --pid 10 --pss --muestras 1 |
    grep -E '^  (memoria|slab|caché|fallos|disco|proceso|pico): '
printf '\nFIN\n'
