#!/usr/bin/env -S bash
# Uso: informe.sh [labNN | CARPETA]...
# Ejecuta esos laboratorios, o todos, y reúne en resultados/informe.html el entorno y la pregunta, la
# gráfica, la tabla y los veredictos de cada uno. Si alguno falla, lo dice en la página y sigue.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo informe "$@"
