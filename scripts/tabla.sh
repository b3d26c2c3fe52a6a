#!/usr/bin/env -S bash
# Uso: tabla.sh [--csv | --json] [SALIDA]
# Muestra como tabla la salida de cualquier laboratorio. Sin SALIDA, lee la entrada estándar.
#   --csv   una fila por medida, para una hoja de cálculo
#   --json  lo mismo en JSON, donde NA es null
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo tabla "$@"
