# shellcheck shell=bash
# La carpeta $TMP de cada script, y cómo acabar en cualquier momento sin dejar archivos ni procesos.
# Lo carga comun.sh.

desoir_las_senales() { trap '' INT TERM HUP; }

detener_trabajos() {
    local trabajo
    desoir_las_senales # un segundo Ctrl-C dejaría la limpieza a medias
    for trabajo in $(jobs -p); do kill "$trabajo" 2>/dev/null || true; done
    wait
}

recoger() {
    detener_trabajos
    rm -rf -- "$TMP" ${A_MEDIAS:+"$A_MEDIAS"}
}

# Cada señal recoge por su cuenta: si llega cuando EXIT ya ha empezado, su «exit» lo corta.
# Quien desvíe el stderr de una función debe llamarla en una subshell, o desviará también este aviso.
interrumpir() {
    recoger
    avisar interrumpido
    exit 130
}

# Una subshell no hereda los trap: sin este, moriría antes que sus hijos y los dejaría sueltos.
no_dejar_huerfanos() { ((BASHPID == $$)) || trap 'detener_trabajos; exit 130' INT TERM HUP; }

# Ctrl-C es la forma normal de acabar el comando de un usuario: lo termina a él, y nosotros seguimos.
hasta_ctrl_c() {
    local estado=0
    trap : INT
    "$@" || estado=$?
    trap interrumpir INT
    return $estado
}

# publicar ARCHIVO DESTINO [ANTERIOR]: lo copia de una sola vez. Si había otro, lo conserva y lo dice.
publicar() {
    local anterior=${3:-$2.anterior}
    mkdir -p -- "$(dirname -- "$2")" || fallar "no se puede crear la carpeta de $2"
    A_MEDIAS=$2.$$.tmp
    cp -- "$1" "$A_MEDIAS" || fallar "no se pudo escribir $2"
    (
        desoir_las_senales # entre los dos mv, el destino no existe
        if [[ -e $2 ]] && ! cmp -s -- "$1" "$2"; then
            mv -f -- "$2" "$anterior"
            avisar "ya existía $2: queda como $anterior"
        fi
        mv -f -- "$A_MEDIAS" "$2"
    )
}

# Primero el nombre, luego los trap y al final la carpeta: así nunca existe sin quien la borre.
A_MEDIAS=
unset TMP # muchos sistemas la exportan, y los hijos no deben heredar la nuestra
TMP=$(mktemp -u "$(readlink -m "${TMPDIR:-/tmp}")/memlab.XXXXXXXXXX") ||
    fallar "no se puede crear un directorio temporal"
trap interrumpir INT
trap 'recoger; exit 143' TERM
trap 'recoger; exit 129' HUP
trap recoger EXIT
mkdir -m 700 -- "$TMP" || fallar "no se puede crear un directorio temporal"
