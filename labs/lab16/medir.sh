#!/usr/bin/env -S bash
# Uso: medir.sh [--mib N]
# Mira con mapa, y con smaps, una región de los laboratorios 07, 02 y 03 mientras están en pausa.
# Después mira el muestrario, un instrumento con un archivo mapeado y una región con huecos.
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
compilar instrumentos "el muestrario"

seguir_hasta() {
    echo >&5
    avanzar_hasta "$1"
}

del_objetivo() { nucleo citar valor "$TMP/objetivo" "$1"; }

# mirar FASE PID TEXTO: el mapeo cuya fila de leer_memoria tiene ese texto, según las dos fuentes.
mirar() {
    local direccion
    printf '\nFASE: %s\n' "$1"
    "$leer" --mapeos "$2" >"$TMP/mapeos" 2>>"$TMP/errores" || true
    grep -m1 -F "$3" "$TMP/mapeos" >"$TMP/smaps" || true
    if read -r _ direccion _ <"$TMP/smaps" && "$mapa" --mapeo "$direccion" "$2" >"$TMP/mapa" 2>>"$TMP/errores"; then
        echo "  región: $(nucleo citar medidas "$TMP/mapa" 'mapeo *.'{páginas,presentes,exclusivas,ceros,swap})"
        grep '^  \[' "$TMP/mapa" || true
        echo "  smaps: $(nucleo citar medidas "$TMP/smaps" '*.RSS' '*.USS')"
    else
        echo '  región: presentes=NA; causa="no se pudo leer ese mapeo en smaps o en pagemap"'
    fi
}

de_tamano() { echo "virtual=$(($1 / 1024)) KiB; permisos=\"$2\""; }

mirar_el_total() {
    printf '\nFASE: todo el proceso\n'
    "$mapa" "$padre" >"$TMP/mapa" 2>>"$TMP/errores" || true
    echo "  total: $(nucleo citar medidas "$TMP/mapa" total.{páginas,presentes,exclusivas,ceros,swap})"
    "$leer" "$padre" >"$TMP/smaps" 2>>"$TMP/errores" || true
    echo "  proceso: $(nucleo citar medidas "$TMP/smaps" '*.RSS' '*.USS'); VmSize=$(del_objetivo VmSize) KiB"
}

cuadros() { grep -c '^ *total:' "$TMP/cuadros" || true; }

# Mientras mapa viva, y diez segundos como mucho.
esperar_cuadros() {
    local plazo=$((SECONDS + 10))
    while (($(cuadros) < $1 && SECONDS < plazo)) && kill -0 "$seguidor" 2>/dev/null; do sleep 0.05; done
}

# El proceso pasa un rato quieto, toca una página y termina: son dos cuadros, y una despedida.
seguir_un_cambio() {
    local estado=0
    : >"$TMP/cuadros"
    timeout --foreground 30 "$mapa" --seguir --mapeo "$1" "$padre" >>"$TMP/cuadros" 2>>"$TMP/errores" 5>&- &
    seguidor=$!
    esperar_cuadros 1
    sleep 0.3
    seguir_hasta "una más"
    esperar_cuadros 2
    printf '\nFASE: con --seguir\n'
    echo "  seguir: cuadros=$(cuadros); $(nucleo citar medidas "$TMP/cuadros" 'cuadro 2 > total.presentes')"
    grep '^  \[' "$TMP/cuadros" | tail -n1 || true
    terminar
    wait "$seguidor" || estado=$?
    grep '^El proceso' "$TMP/cuadros" || true
    echo "  seguir: estado=$estado"
}

arrancar "$fases" --mib 16 "$@"
avanzar_hasta "RW sin tocar"
region=$(del_objetivo región) heredada=$((32 * 1048576))
mib=$((region / 1048576))
echo "página: $(del_objetivo página); región: $region bytes; heredada: $heredada bytes"
mirar "sin tocar" "$padre" "$(de_tamano "$region" rw-p)"
seguir_hasta "primera mitad escrita"
mirar "mitad escrita" "$padre" "$(de_tamano "$region" rw-p)"
seguir_hasta "contenido descartado, mapeo conservado"
mirar "descartada" "$padre" "$(de_tamano "$region" rw-p)"
terminar

TMPDIR=/dev/null arrancar "$residencia" --mib "$mib" # así se salta sus fases de archivo
avanzar_hasta "solo leída"
mirar "solo leída" "$padre" "$(de_tamano "$region" rw-p)"
terminar

arrancar "$compartir" --privada 1 --comun "$mib"
avanzar_hasta "todos comparten"
primero=$(del_objetivo 'todos comparten > proceso 1.PID')
mirar "común a dos" "$primero" "$(de_tamano "$region" rw-s)"
seguir_hasta "tras fork, sin escribir"
hijo=$(del_objetivo 'tras fork* > proceso 2.PID')
mirar "tras fork" "$hijo" "$(de_tamano "$heredada" rw-p)"
seguir_hasta "el hijo escribe un cuarto"
mirar "el hijo escribe un cuarto" "$hijo" "$(de_tamano "$heredada" rw-p)"
seguir_hasta "queda uno solo"
mirar "común a uno" "$(del_objetivo 'queda uno solo > proceso 1.PID')" "$(de_tamano "$region" rw-s)"
terminar

arrancar "$INSTRUMENTOS/muestrario"
avanzar_hasta listo
archivo=$(del_objetivo archivo) huecos=$(del_objetivo huecos)
mirar "un archivo" "$padre" "mapeo ${archivo#0x} "
mirar "con huecos" "$padre" "mapeo ${huecos#0x} "
mirar_el_total
seguir_un_cambio "$huecos"

sort -u "$TMP/errores" >&2 # suele ser la misma queja en todas las fases
printf '\nFIN\n'
