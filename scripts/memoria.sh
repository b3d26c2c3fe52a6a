#!/usr/bin/env -S bash
# Uso: memoria.sh [--quien | --heap] [--duracion SEGUNDOS] [--intervalo MS] (--pid PID | -- COMANDO...)
# ¿Qué le pasa a la memoria de un programa? Lo sigue con todos sus descendientes, y acaba con un
# diagnóstico. Deja en resultados/ las muestras y una gráfica.
#   --quien               dice también qué función, y en qué línea, pide la memoria
#   --heap                es --quien, y repite el comando bajo Memcheck para ver si se pierde
#   --duracion SEGUNDOS   deja de mirar pasado ese tiempo; si es un comando, lo termina
#   --pid PID             mira un proceso que ya existe, hasta que termine o pulses Ctrl-C
#   --intervalo MS        entre dos muestras; si no lo dices, 1 ms al principio y luego 20 o más
# Termina con el mismo estado que el comando, o con 0 si lo terminó --duracion.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh
ser_instrumento memoria "$@"
