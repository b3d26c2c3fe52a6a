#!/usr/bin/env -S bash
# Uso: comprobar.sh [--tap] [--entorno INFORME] [(labNN | CARPETA) [SALIDA...]]
# Ejecuta un laboratorio, o todos, y compara sus medidas con los rangos de expected/.
#   CARPETA            compila y comprueba una tuya, como trabajo/reto03 (véase nuevo.sh)
#   SALIDA             comprueba una salida guardada («-» es la entrada estándar)
#   --entorno INFORME  el informe de entorno.sh de la máquina donde se guardó, si no es esta
#   --tap              escribe los veredictos en formato TAP
# Estado: 0 bien; 1 algo MAL o que FALTA; 2 mal uso o entrada ilegible; 77 todo omitido.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo comprobar "$@"
