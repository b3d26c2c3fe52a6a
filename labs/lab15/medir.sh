#!/usr/bin/env -S bash
# Uso: medir.sh [--n N]
# Reúne los casos de coste_tabla, uno más de N elementos (3000), tres tablas por dentro, los puntos de
# la gráfica y lo que mide medir.lua en cada intérprete instalado.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
# shellcheck source=../../scripts/lib/herramientas.sh
. "$LIB/herramientas.sh"
[[ $# == 0 || ($# == 2 && $1 == --n) ]] || otra_opcion "$1"
coste=$(programa_de lab15) n=${2:-3000}
"$coste" dispersa "$n" >/dev/null || exit # si Lua no admite tantas claves, es la primera en decirlo

interpretes=()
for version in 5.4 5.5; do
    if lua=$(ruta_de_lua $version); then
        "$lua" -E "$RAIZ/labs/lab15/medir.lua" >"$TMP/lua$version" &
        interpretes+=($!)
    fi
done

# en_ambas CLAVE PATRÓN N: esa cifra del modelo, para 5.4 y para 5.5.
en_ambas() { "$coste" "$2" "$3" | nucleo citar medidas - "${2}54=Lua 5.4 > $1" "${2}55=Lua 5.5 > $1"; }

# por_dentro NOMBRE ARGUMENTO...: el desglose de un caso, con su nombre delante de cada fase.
por_dentro() { "$coste" "${@:2}" | nucleo citar fases - '*' "$1, "; }

a_medida="$(en_ambas bytes secuencia "$n"); $(en_ambas bytes dispersa "$n"); $(en_ambas bytes registros "$n")"
echo "n: $n"
"$coste" | nucleo citar fases -
printf 'FASE: con n elementos\n  %s\n\nFASE: curva\n' "$a_medida"
for base in 64 128 256 512 1024; do
    for n in $((base + 1)) $((base * 5 / 4)) $((base * 25 / 16)) $((base * 2)); do
        echo "  n $n: $(en_ambas por_elemento secuencia $n); $(en_ambas por_elemento dispersa $n)"
    done
done
echo
por_dentro "serie a medias" --paso 2 dispersa 100
por_dentro "serie a un tercio" --paso 3 dispersa 100
printf '%s\n' 1 2 8 007 7 0 -1 '"7"' nombre nombre "una cadena larga, que ya no se interna: 42" | por_dentro lista claves

for pid in "${interpretes[@]}"; do wait "$pid"; done
for medido in "$TMP"/lua5.*; do nucleo citar fases "$medido"; done
echo FIN
