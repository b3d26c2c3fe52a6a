#!/usr/bin/env -S bash
# Uso: comprobar.sh [--tap] [--entorno INFORME] [(labNN | CARPETA) [SALIDA...]]
#      comprobar.sh (--pista | --semilla N) trabajo/retoNN
# Ejecuta un laboratorio, o todos, y compara sus medidas con los rangos de expected/.
#   CARPETA            compila y comprueba una tuya, como trabajo/reto03 (véase nuevo.sh)
#   SALIDA             comprueba una salida guardada («-» es la entrada estándar)
#   --entorno INFORME  el informe de entorno.sh de la máquina donde se guardó, si no es esta
#   --tap              escribe los veredictos en formato TAP
#   --pista            da la siguiente pista del reto, sin comprobarlo
#   --semilla N        repite la misma prueba de un reto, en vez de inventar otra
# Estado: 0 bien; 1 algo MAL o que FALTA; 2 mal uso o entrada ilegible; 77 todo omitido.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo comprobar "$@"
