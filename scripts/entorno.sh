#!/usr/bin/env -S bash
# Uso: entorno.sh
# Informa de lo que esta máquina puede hacer. Pégalo entero cuando pidas ayuda.
# comprobar.sh decide con este informe qué filas quedan OMITIDAS.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh
# shellcheck source=lib/labs.sh
. "$LIB/labs.sh"
# shellcheck source=lib/herramientas.sh
. "$LIB/herramientas.sh"

(($# == 0)) || otra_opcion "$1"

# informar CAPACIDAD CAUSA PRUEBA...
informar() {
    if "${@:3}"; then echo "  $1=1"; else echo "  $1=0; causa=\"$2\""; fi
}

# Nada si funciona; si no, lo que dijo, en una línea que quepa entre comillas.
queja_de_valgrind() {
    local herramienta mensaje
    type -P valgrind >/dev/null || { echo "Valgrind no está instalado" && return; }
    for herramienta in massif memcheck; do
        mensaje=$("probar_$herramienta" 2>&1) && continue
        mensaje=$(sed -E 's/^(valgrind:|==[0-9]+==)//' <<<"$mensaje" | LC_ALL=C tr -cs '!#-[]-~' ' ')
        mensaje=${mensaje# } mensaje=${mensaje% }
        echo "Valgrind no arranca con ${herramienta^}: ${mensaje:0:300}"
        return
    done
}

sonda=$(ejecutar_lab lab00) || fallar "lab00 terminó con estado $?"
herramientas=$(
    queja=$(queja_de_valgrind)
    informar valgrind "$queja" test -z "$queja"
    informar gnuplot "gnuplot no está instalado" hay_gnuplot
    informar time "GNU time no está instalado" hay_time
    informar procps "ps y pmap (procps) no están instalados" hay_procps
    informar lua54 "Lua 5.4 no está instalado" hay_lua 5.4
    informar lua55 "Lua 5.5 no está instalado" hay_lua 5.5
    informar lua "no está instalado Lua 5.4 ni 5.5" hay_algun_lua
    informar limite "no hay un cgroup v2 pequeño: mira labs/lab19/README.md" bash "$LIB/grupo.sh" true
)
printf '%s\n%s\n\nFIN\n' "${sonda%$'\n\nFIN'}" "$herramientas" | entregar -
