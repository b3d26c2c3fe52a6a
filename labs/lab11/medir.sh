#!/usr/bin/env -S bash
# Uso: medir.sh
# Lee con leer_massif el perfil de ejemplo, que no necesita Valgrind.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
atender_ayuda "$@"
leer=$(programa_de lab11)
"$leer" "$RAIZ/labs/lab11/ejemplo.massif" "$@"
