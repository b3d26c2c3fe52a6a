#!/usr/bin/env -S bash
# Uso: graficar.sh [--formato svg|png|texto] (labNN | CARPETA) [SALIDA] | SALIDA
# Ejecuta un laboratorio, o una carpeta de nuevo.sh, y dibuja sus medidas en resultados/labNN.svg.
#   SALIDA     dibuja una salida guardada («-» es la entrada estándar); sola, con una gráfica general
#   --formato  png, o texto para ver la gráfica en la propia terminal
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo graficar "$@"
