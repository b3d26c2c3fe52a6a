#!/usr/bin/env -S bash
# Uso: calificar.sh [--lab NOMBRE] [--lista CSV | --moodle HOJA] [--comentarios CARPETA] CARPETA | ZIP
# Corrige con tu expected/ todas las entregas, sin ejecutar nada de ellas. Escribe un CSV, con una fila
# por archivo, y resume por stderr las confusiones de la clase y las copias.
#   --lab NOMBRE           solo califica las de ese laboratorio o reto
#   --moodle HOJA          escribe esa hoja de calificaciones, con las notas puestas
#   --lista CSV            escribe esa lista de clase, con la nota de cada identificador
#   --comentarios CARPETA  deja ahí una página para cada alumno, y resumen.txt para ti
# Por ejemplo: scripts/calificar.sh --lab lab07 --moodle hoja.csv entregas.zip > notas.csv
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo calificar "$@"
