#!/usr/bin/env -S bash
# Uso: memoria.sh [OPCIONES] [--] COMANDO...
#      memoria.sh [--duracion SEGUNDOS] [--intervalo MS] --pid PID
#      memoria.sh [--quien] --archivo REGISTRO
# ¿Qué le pasa a la memoria de un programa? Lo ejecuta una vez, lo sigue con todos sus descendientes
# y da un diagnóstico. Deja en resultados/ su registro y una gráfica.
#   --quien               lista también quién tiene la memoria, con su camino de llamadas
#   --sin-sonda           no carga nada en el programa: solo usa lo que sabe el kernel
#   --heap                lo ejecuta bajo Memcheck, que es lento, pero ve errores y bloques perdidos
#   --duracion SEGUNDOS   deja de mirar pasado ese tiempo, y termina el comando y sus demonios
#   --pid PID             mira un proceso que ya existe, hasta que termine o pulses Ctrl-C
#   --intervalo MS        entre dos muestras; si no lo dices, 1 ms al principio y luego 20 o más
#   --archivo REGISTRO    vuelve a diagnosticar un resultados/memoria-NOMBRE.txt, sin ejecutar nada
# Termina con el mismo estado que el comando, o con 0 si lo terminó --duracion.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh
ser_instrumento memoria "$@"
