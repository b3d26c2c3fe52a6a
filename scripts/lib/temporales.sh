# shellcheck shell=bash
# Para un medir.sh: una carpeta $TMP, y cómo acabar en cualquier momento sin dejar archivos ni
# procesos. Va después de comun.sh.

[[ ! ${MEMLAB_CON_TMP:-} ]] || return 0 # cargarlo otra vez dejaría la primera carpeta sin borrar
MEMLAB_CON_TMP=1

detener_trabajos() {
    local trabajo
    trap '' INT TERM HUP # un segundo Ctrl-C dejaría la limpieza a medias
    for trabajo in $(jobs -p); do kill "$trabajo" 2>/dev/null || true; done
    wait
}

recoger() {
    detener_trabajos
    rm -rf -- "$TMP"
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

# Primero el nombre, luego los trap y al final la carpeta: así nunca existe sin quien la borre.
unset TMP # muchos sistemas la exportan, y los hijos no deben heredar la nuestra
TMP=$(mktemp -u "$(readlink -m "${TMPDIR:-/tmp}")/memlab.XXXXXXXXXX") ||
    fallar "no se puede crear un directorio temporal"
trap interrumpir INT
trap 'recoger; exit 143' TERM
trap 'recoger; exit 129' HUP
trap recoger EXIT
mkdir -m 700 -- "$TMP" || fallar "no se puede crear un directorio temporal"
