#!/usr/bin/env -S bash
# Uso: calificar.sh CARPETA
# Corrige con tu expected/ todas las entregas de la carpeta y sus subcarpetas, sin ejecutar nada de
# ellas. Escribe un CSV, con una fila por archivo, y resume por stderr las confusiones de la clase.
# Por ejemplo: scripts/calificar.sh entregas > notas.csv
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo calificar "$@"
