# shellcheck shell=bash
# Cómo saber si una herramienta está y funciona. Lo usan preparar.sh, entorno.sh y quien la necesite.

compila() { "${CC:-cc}" -x c -o /dev/null - "$@" &>/dev/null; }
hay_compilador() { compila -pthread <<<$'#include <stdio.h>\nint main(void) { return puts(""); }'; }
hay_make() { [[ $(make --version 2>&1) == GNU* ]]; }
hay_gnuplot() { gnuplot -d -e 'set terminal dumb' &>/dev/null; }
hay_procps() { [[ $(pmap -V 2>&1) == *procps* ]]; }

# «time» es también una palabra de bash, y el de BusyBox da picos cuatro veces mayores.
hay_time() { [[ $("$(type -P time)" --version 2>&1) == *GNU* ]]; }

# Valgrind no arranca con un límite de descriptores enorme, como el de algunos contenedores. Y una
# opción de .valgrindrc o de VALGRIND_OPTS cambiaría el resultado, o no valdría para la otra herramienta.
ser_valgrind() {
    (($(ulimit -n) <= 65536)) || ulimit -n 65536
    exec valgrind --command-line-only=yes --vgdb=no "$@"
}

# Memcheck necesita todo lo que necesita Massif, y además los símbolos de ld.so: basta arrancarlo a él.
probar_massif() { (ser_valgrind --tool=massif --version); }
probar_memcheck() {
    (trap '' XFSZ && ser_valgrind -q --tool=memcheck --read-inline-info=no --undef-value-errors=no --leak-check=no true)
}
hay_valgrind() { probar_massif && probar_memcheck; } &>/dev/null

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
