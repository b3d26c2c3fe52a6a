#!/usr/bin/env -S bash
# Uso: tiempo.sh [(labNN | CARPETA) [OPCIÓN...] | -- COMANDO...]
# Ejecuta un laboratorio (lab07 si no dices otro) o un comando bajo /usr/bin/time -v, y añade a su
# salida las cifras de time. Las deja también en resultados/. Termina con el mismo estado que el comando.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh
ser_nucleo tiempo "$@"
