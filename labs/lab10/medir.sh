#!/usr/bin/env -S bash
# Uso: medir.sh [--bloques N]
# Ejecuta carga_massif y añade su perfil de Massif y lo que dice Memcheck.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
atender_ayuda "$@"
compilar instrumentos "el kit"
carga=$(programa_de lab10)

perfilar() { instrumento perfilar "$@" || fallar "bajo Valgrind, el programa terminó con estado $?"; }

if ! instrumento perfilar probar; then
    echo "Sin Valgrind no hay perfil; scripts/entorno.sh dice qué le pasa."
    exec "$carga" "$@"
fi
"$carga" "$@" | grep -vx FIN
perfilar heap -- "$carga" "$@"
# Sin estos dos análisis, Memcheck tarda la mitad y sigue viendo un acceso fuera de un bloque.
perfilar memcheck --read-inline-info=no --undef-value-errors=no -- "$carga" "$@"
printf '\nFIN\n'
