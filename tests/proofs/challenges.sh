#!/usr/bin/env bash
# Usage: challenges.sh [musl | gvisor | trixie | arm64 | ppc64el]...
# The challenges' budgets on other systems, by default all five: no solution gets MAL or FALTA, and each shipped
# program fails, unless its budgets are omitted there.

# shellcheck source=systems.sh
. "$(dirname "$0")/systems.sh"
# shellcheck source=debian.sh
. "$PROOFS/debian.sh"
# shellcheck source=qemu.sh
. "$PROOFS/qemu.sh"

# Runs inside each system, in place of the check of inside.sh. A guest has no compiler: it is given /programs.
# shellcheck disable=SC2317
check_kit() {
    local reto folder check report
    cd "$(mktemp -d)" || return
    report=$PWD/report
    "$KIT/scripts/entorno.sh" >"$report"
    check=("$KIT/scripts/comprobar.sh" --entorno "$report")
    for reto in $(basename -a -s .txt "$KIT"/expected/reto*.txt); do
        for folder in labs expected/soluciones; do
            if [[ -d /programs ]]; then
                "$KIT/$reto/juez" "/programs/$folder/$reto" >saved
                record "$reto.${folder##*/}" "${check[@]}" "$reto" saved
            else
                record "$reto.${folder##*/}" "${check[@]}" "$KIT/$folder/$reto"
            fi
        done
    done
}

with_musl() {
    need musl-gcc
    copy_kit musl
    CC=musl-gcc KIT=$TMP/musl TMPDIR=$TMP bash -c "$(inside_script check_kit)" 2>&1 || true
}

with_gvisor() {
    need runsc
    make -s -j2 -C "$RAIZ" lab00 retos herramientas
    KIT=$RAIZ timeout 900 runsc --rootless --network=none --ignore-cgroups 'do' \
        bash -c "$(inside_script check_kit)" </dev/null 2>&1 &
    wait $! || echo "runsc exited with $?"
}

# in_guest ARCH SUITE FLAVOUR TRIPLET [LINKER_FLAG]
in_guest() {
    local folder source root kernel
    root=$(debian_root "$2" "$1" busybox-static)
    kernel=$(debian_kernel "$2" "$1" "$3")
    rm -rf guest sources
    install_kit "$4" LDFLAGS="${5:-}"
    for folder in sources/{labs,expected/soluciones}/reto*; do
        [[ -f sources/labs/${folder##*/}/juez.c ]] || continue
        source=$(printf '%s\n' "$folder"/*.{c,lua} | grep -vE '/(juez\.c|medir\.lua)$')
        mkdir -p "$(dirname "guest/programs/${folder#*/}")"
        if [[ $source == *.lua ]]; then
            cp "$source" "guest/programs/${folder#*/}"
        else
            "$4-gcc" -O2 -pthread "${@:5}" -Isources/common -o "guest/programs/${folder#*/}" "$source" guest/usr/lib/memlab/.build/libcommon.a
        fi
    done
    boot "$1" "$kernel" "$root" check_kit
}

# A budget is a row above the controls, and is the only kind that is listed when omitted.
outcome() {
    if [[ ! -e $1.status ]] || ! grep -q ^Resumen "$1"; then
        echo "did not run"
    elif grep -qE '^(MAL .* > (final|resultado) =|FALTA)' "$1"; then
        echo "breaks"
    elif grep -q ^MAL "$1"; then
        echo "fails"
    elif grep -q '^BIEN .* > ' "$1"; then
        echo "passes"
    else
        echo "is omitted"
    fi
}

# holds retoNN SOLUTION SHIPPED. The first challenge is shipped unfinished.
holds() {
    case $2/$3 in
    passes/fails | "is omitted/fails" | "is omitted/is omitted") ;;
    passes/breaks | "is omitted/breaks") [[ $1 == reto01 ]] ;;
    *) false ;;
    esac
}

(($#)) || set -- musl gvisor trixie arm64 ppc64el
for system; do
    case $system in
    musl | gvisor) run=("with_$system") ;;
    trixie) run=(in_root "$(debian_root trixie "$(dpkg --print-architecture)" gcc libc6-dev make valgrind lua5.4 util-linux)") ;;
    arm64) run=(in_guest arm64 trixie arm64-16k aarch64-linux-gnu) ;;
    ppc64el) run=(in_guest ppc64el bookworm powerpc64le powerpc64le-linux-gnu -static) ;;
    *) otra_opcion --help ;;
    esac
    save "retos-$system" "${run[@]}"
    for reto in $(basename -a -s .txt "$RAIZ"/expected/reto*.txt); do
        saved=$SAVED/retos-$system/$reto
        cat "$saved".{soluciones,labs} >log 2>&1 || cp "${saved%/*}/console" log
        solution=$(outcome "$saved.soluciones") shipped=$(outcome "$saved.labs")
        verdict "$system, $reto: the solution $solution, the shipped program $shipped" log holds "$reto" "$solution" "$shipped"
    done
    echo "# $system, at $SECONDS s"
done
finish
