#!/usr/bin/env -S bash
# Uso: practica.sh --alumno ID labNN
# Te pide unas predicciones, ejecuta el laboratorio con tus propios números, lo compara todo y te
# pide una explicación. Lo guarda en entregas/ID-labNN.txt, que es lo que tienes que entregar.
# Las respuestas se leen de la entrada estándar, una por línea.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo practica "$@"
