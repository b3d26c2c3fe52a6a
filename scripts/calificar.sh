#!/usr/bin/env -S bash
# Uso: calificar.sh [OPCIÓN...] CARPETA | ZIP
# Corrige con tu expected/ todas las entregas. Escribe un CSV, con una fila por archivo, y dice por
# stderr lo que debes resolver tú.
#   --lab NOMBRE           solo califica las de ese laboratorio o reto
#   --moodle HOJA          escribe esa hoja de calificaciones, con las notas puestas
#   --lista CSV            escribe esa lista de clase, con la nota de cada identificador; si hay
#                          varios laboratorios, con una columna para cada uno, y su media
#   --pesos lab07=1,reto05=2  qué laboratorios entran en esa media, y cuánto pesan
#   --intento CUÁL         el que cuenta: mejor (si no lo dices), ultimo o primero
#   --rejuzgar             compila y juzga aquí, dentro de bubblewrap, las fuentes de cada reto;
#                          sin esto no se ejecuta nada de una entrega
#   --secreto ARCHIVO      corrige las cajas selladas del reto 10, y rechaza las demás
#   --comentarios CARPETA  deja ahí una página para cada alumno, y resumen.txt para ti
#   --salida ARCHIVO       escribe ahí el CSV; puede ser la misma hoja que se lee
# Por ejemplo: scripts/calificar.sh --lab lab07 --moodle hoja.csv --salida hoja.csv entregas.zip
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo calificar "$@"
