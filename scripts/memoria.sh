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
ser_instrumento memoria "$@"
