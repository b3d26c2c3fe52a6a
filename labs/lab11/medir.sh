#!/usr/bin/env -S bash
# Uso: medir.sh [--antes N] [--despues N]
# Lee con leer_massif el perfil de ejemplo, que no necesita Valgrind, y repite al final dos de sus
# instantáneas: una de antes de liberar el archivo (7) y otra de después (20).
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
antes=7 despues=20
while (($#)); do
    case $1 in
    --antes) antes=${2:-} ;;
    --despues) despues=${2:-} ;;
    *) otra_opcion "$1" ;;
    esac
    shift $(($# > 1 ? 2 : 1))
done
[[ $antes =~ ^([2-9]|1[0-2])$ ]] || fallar "--antes debe ser un número entero entre 2 y 12"
[[ $despues =~ ^(1[4-9]|2[0-4])$ ]] || fallar "--despues debe ser un número entero entre 14 y 24"
leer=$(programa_de lab11)
lectura=$("$leer" "$RAIZ/labs/lab11/ejemplo.massif")

echo "antes: $antes; después: $despues"
nucleo citar fases - <<<"$lectura"
echo "FASE: dos instantáneas"
echo "  antes: $(nucleo citar medidas - "instantánea $antes.heap" <<<"$lectura")"
echo "  después: $(nucleo citar medidas - "instantánea $despues.heap" <<<"$lectura")"
printf '\nFIN\n'
