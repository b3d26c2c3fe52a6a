#!/usr/bin/env -S bash
# Uso: medir.sh
# Ejecuta carga_massif bajo Massif y añade su perfil, leído por el laboratorio 11, y lo que dice Memcheck.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/valgrind.sh
. "$LIB/valgrind.sh"
atender_ayuda "$@"
compilar nucleo "el núcleo"
carga=$(programa_de lab10)
leer=$(programa_de lab11)

if ! hay_valgrind; then
    echo "Sin Valgrind no hay perfil; scripts/entorno.sh dice qué le pasa."
    "$carga" "$@"
    exit
fi
perfilar heap "$TMP/perfil" "$carga" "$@" | sin_fin - || sin_medida "$TMP/perfil"
leer_el_mayor "$leer" "$TMP/perfil" | sin_fin -
# Sin estos dos análisis, Memcheck tarda la mitad y sigue viendo un acceso fuera de un bloque.
OPCIONES_DE_VALGRIND=(--read-inline-info=no --undef-value-errors=no)
buscar_fugas "$TMP/registro" "$carga" >/dev/null || sin_medida "$TMP/registro"
resumir_fugas "$TMP/registro" | sed 1d
printf '\nFIN\n'
