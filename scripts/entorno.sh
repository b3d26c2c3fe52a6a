#!/usr/bin/env -S bash
# Uso: entorno.sh [--requiere 'CAPACIDAD...']
# Informa de lo que esta máquina puede hacer. Pégalo entero cuando pidas ayuda.
# comprobar.sh decide con este informe qué filas quedan OMITIDAS.
#   --requiere  de las herramientas, que es lo lento, prueba solo esas: 'valgrind lua54'
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh
ser_instrumento entorno "$@"
