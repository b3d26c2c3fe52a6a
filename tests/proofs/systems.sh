# shellcheck shell=bash
# Running the live check on another system, and judging it. What each printed stays in .build/systems/NAME/.

# shellcheck source=lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
PROOFS=$RAIZ/tests/proofs
SAVED=$RAIZ/.build/systems

# copy_kit FOLDER: the sources, with the core already built.
copy_kit() {
    make -s -j2 -C "$RAIZ" nucleo
    mkdir -p "$1/.build"
    cp -a "$RAIZ"/{Makefile,README.md,LICENSE,common,labs,scripts,expected} "$1"
    cp -a "$RAIZ/.build/anfitrion" "$1/.build"
}

# inside_script FUNCTION: a script that runs it, be it ours or one of inside.sh.
inside_script() {
    cat "$PROOFS/inside.sh"
    declare -f "$1" || true
    echo "$1"
}

# save NAME COMMAND...: runs a system, and splits its records into files.
save() {
    local folder=$SAVED/$1
    rm -rf "$folder"
    mkdir -p "$folder"
    "${@:2}" >"$folder/console"
    tr -d '\r' <"$folder/console" | (cd "$folder" && awk '/^@@/ { file = $2; next } file { print >file }')
}

# in_root ROOT: builds the kit and checks it with that root's own tools. Its mounts and processes end with it.
in_root() {
    local user=()
    ((EUID == 0)) || user=(--map-root-user)
    copy_sources outside/kit
    { echo 'make -s -j2 -C /tmp/kit all herramientas' && inside_script check_kit; } >outside/proof
    # shellcheck disable=SC2016 # for the other shell
    unshare "${user[@]}" --mount --pid --kill-child sh -ec '
        mount -t proc proc "$0/proc"
        for folder in dev sys; do mount --rbind /$folder "$0/$folder"; done
        for folder in tmp var/tmp; do mount --bind outside "$0/$folder"; done
        env -i PATH=/usr/bin KIT=/tmp/kit unshare --root="$0" bash /tmp/proof' "$1" 2>&1 || true
}

# The capabilities that a report of entorno.sh denies.
lacking() { sed -nE 's/^  ([a-z0-9_]+)=0(;.*)?$/\1/p' "$@" | LC_ALL=C sort -u | xargs; }

# What a root on this kernel lacks: a systemd to give it a group, and swap if this machine has none.
lacking_in_a_root() { echo limite "$("$RAIZ/scripts/entorno.sh" | grep '^  swap' | lacking)"; }

passes() {
    local folder=$SAVED/$1 wanted blamed
    [[ -e $folder/check.status ]] || { cp "$folder/console" log && return 1; }
    cp "$folder/check" log
    wanted=$(xargs -n1 <<<"$2" | LC_ALL=C sort -u | xargs)
    if [[ $(lacking "$folder/entorno") != "$wanted" ]]; then
        echo "should lack exactly «$wanted», and lacks «$(lacking "$folder/entorno")»" >>log
        return 1
    fi
    for blamed in $(omitted "$folder/check"); do
        [[ " $wanted " == *" $blamed "* ]] || { echo "omits rows for $blamed, which it has" >>log && return 1; }
    done
    [[ $(<"$folder/check.status") == 0 ]]
}

# judge NAME DESCRIPTION LACKS: no MAL or FALTA, the probes deny exactly LACKS, and only that omits rows.
judge() {
    verdict "$1: $2" log passes "$1" "$3"
    echo "# $1, at $SECONDS s: $(grep -s ^Resumen "$SAVED/$1/check")"
}
