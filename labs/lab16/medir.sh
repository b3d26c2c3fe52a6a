#!/usr/bin/env -S bash
# Uso: medir.sh [--mib N]
# Mira con mapa, y con smaps, una región de los laboratorios 07, 02 y 03 mientras están en pausa.
#   --mib N  tamaño de la región, en MiB (16); la que se hereda con fork mide siempre 32
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
# shellcheck source=../../scripts/lib/pausas.sh
. "$LIB/pausas.sh"
atender_ayuda "$@"
mapa=$(programa_de lab16)
leer=$(programa_de lab08)
fases=$(programa_de lab07)
residencia=$(programa_de lab02)
compartir=$(programa_de lab03)

seguir_hasta() {
    echo >&5
    avanzar_hasta "$1"
}

del_objetivo() { nucleo citar valor "$TMP/objetivo" "$1"; }

# mirar FASE PID BYTES PERMISOS: el mapeo de ese tamaño y esos permisos, según las dos fuentes.
mirar() {
    local direccion
    printf '\nFASE: %s\n' "$1"
    "$leer" --mapeos "$2" 2>&1 | grep -m1 -F "virtual=$(($3 / 1024)) KiB; permisos=\"$4\"" >"$TMP/smaps" || true
    if read -r _ direccion _ <"$TMP/smaps" && "$mapa" --mapeo "$direccion" "$2" >"$TMP/mapa" 2>&1; then
        echo "  región: $(nucleo citar medidas "$TMP/mapa" 'mapeo *.'{páginas,presentes,exclusivas,ceros,swap})"
        grep '^  \[' "$TMP/mapa" || true
        echo "  smaps: $(nucleo citar medidas "$TMP/smaps" '*.RSS' '*.USS')"
    else
        echo '  región: presentes=NA; causa="no se pudo leer ese mapeo en smaps o en pagemap"'
    fi
}

arrancar "$fases" --mib 16 "$@"
avanzar_hasta "RW sin tocar"
region=$(del_objetivo región) heredada=$((32 * 1048576))
mib=$((region / 1048576))
echo "página: $(del_objetivo página); región: $region bytes; heredada: $heredada bytes"
mirar "sin tocar" "$padre" "$region" rw-p
seguir_hasta "primera mitad escrita"
mirar "mitad escrita" "$padre" "$region" rw-p
seguir_hasta "contenido descartado, mapeo conservado"
mirar "descartada" "$padre" "$region" rw-p
terminar

arrancar "$residencia" --mib "$mib"
avanzar_hasta "solo leída"
mirar "solo leída" "$padre" "$region" rw-p
terminar

arrancar "$compartir" --privada 1 --comun "$mib"
avanzar_hasta "todos comparten"
primero=$(del_objetivo 'todos comparten > proceso 1.PID')
mirar "común a dos" "$primero" "$region" rw-s
seguir_hasta "tras fork, sin escribir"
hijo=$(del_objetivo 'tras fork* > proceso 2.PID')
mirar "tras fork" "$hijo" "$heredada" rw-p
seguir_hasta "el hijo escribe un cuarto"
mirar "el hijo escribe un cuarto" "$hijo" "$heredada" rw-p
seguir_hasta "queda uno solo"
mirar "común a uno" "$(del_objetivo 'queda uno solo > proceso 1.PID')" "$region" rw-s
terminar
printf '\nFIN\n'
