#!/usr/bin/env bash
# Usage: boxes.sh COUNT [ppc64el]
# The solution of reto 10 opens that many students' boxes, and calificar.sh gives each 100. With ppc64el, they are
# measured under QEMU, with 64 KiB pages.

# shellcheck source=systems.sh
. "$(dirname "$0")/systems.sh"
[[ ${1:-} =~ ^[1-9][0-9]*$ && ${2:-ppc64el} == ppc64el ]] || otra_opcion --help

# Runs here or in the guest, whose root is ./guest.
# shellcheck disable=SC2317
open_boxes() {
    local student
    record page getconf PAGESIZE
    for student in "${GUEST:-}"/class/*; do
        record "${student##*/}" bash "${GUEST:-}/abrir.sh" "$student/trabajo/reto10/caja" || true
    done
}

make -s -j2 -C "$RAIZ" nucleo
compiler=()
if [[ ${2:-} ]]; then
    # shellcheck source=debian.sh
    . "$PROOFS/debian.sh"
    # shellcheck source=qemu.sh
    . "$PROOFS/qemu.sh"
    need powerpc64le-linux-gnu-gcc
    compiler=(CC=powerpc64le-linux-gnu-gcc LDFLAGS=-static)
fi
for id in $(seq -f 'a%04g' "$1"); do
    mkdir -p "guest/class/$id"
    env -C "guest/class/$id" "${compiler[@]}" "$RAIZ/scripts/nuevo.sh" --alumno "$id" reto10 >/dev/null
done
cp "$RAIZ/expected/soluciones/reto10/abrir.sh" guest

if [[ ${2:-} ]]; then
    root=$(debian_root bookworm ppc64el busybox-static)
    kernel=$(debian_kernel bookworm ppc64el powerpc64le)
    save boxes boot ppc64el "$kernel" "$root" open_boxes
    verdict "the guest has 64 KiB pages" "$SAVED/boxes/console" grep -qx 65536 "$SAVED/boxes/page"
else
    save boxes env GUEST=guest bash -c "$(inside_script open_boxes)"
fi

earns_100() {
    env -C "guest/class/$1" "$RAIZ/scripts/practica.sh" --alumno "$1" reto10 <"$SAVED/boxes/$1" >log 2>&1 &&
        "$RAIZ/scripts/calificar.sh" "guest/class/$1/entregas" >grades 2>>log && grep -q ',6,6,100,' grades
}
for id in $(seq -f 'a%04g' "$1"); do
    verdict "$id: $(head -n 9 "$SAVED/boxes/$id" | paste -sd ' ')" log earns_100 "$id"
done
finish
