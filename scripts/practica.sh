#!/usr/bin/env -S bash
# Uso: practica.sh --alumno ID [labNN | trabajo/retoNN]
# Te pide unas predicciones, ejecuta el laboratorio con tus propios números, lo compara todo y te
# pide una explicación. De un reto guarda tus fuentes, sus medidas y tu diagnóstico.
# Lo deja en entregas/ID-labNN.txt, que es lo que tienes que entregar. Cada intento trae otros números.
# Del reto 10 te pregunta qué esconde tu caja. Sin laboratorio, lista tus notas y dice qué viene después.
# Las respuestas se leen de la entrada estándar, una por línea; vale «no sé».
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo practica "$@"
