# shellcheck shell=bash
# Cómo saber si una herramienta está y funciona. Lo usan preparar.sh, entorno.sh y quien la necesite.

compila() { "${CC:-cc}" -x c -o /dev/null - "$@" &>/dev/null; }
hay_compilador() { compila -pthread <<<$'#include <stdio.h>\nint main(void) { return puts(""); }'; }
hay_make() { [[ $(make --version 2>&1) == GNU* ]]; }
hay_gnuplot() { gnuplot -d -e 'set terminal dumb' &>/dev/null; }
hay_procps() { [[ $(pmap -V 2>&1) == *procps* ]]; }

# «time» es también una palabra de bash, y el de BusyBox da picos cuatro veces mayores.
hay_time() { [[ $("$(type -P time)" --version 2>&1) == *GNU* ]]; }

# ruta_de_lua 5.4: cada distribución le da un nombre distinto al intérprete.
ruta_de_lua() {
    local lua
    while read -r lua; do
        [[ $("$lua" -v 2>&1) == "Lua $1"* ]] && echo "$lua" && return
    done < <(type -aP "lua$1" "lua${1/./}" lua)
    return 1
}
hay_lua() { ruta_de_lua "$1" >/dev/null; }
hay_algun_lua() { hay_lua 5.4 || hay_lua 5.5; }

hay_grupo() { bash "${BASH_SOURCE[0]%/*}/grupo.sh" true; }
