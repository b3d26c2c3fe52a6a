#!/usr/bin/env bash
# The live check under gVisor, with this machine's programs. The flags keep runsc from making a network or a cgroup.

# shellcheck source=systems.sh
. "$(dirname "$0")/systems.sh"
need runsc

check_and_isolate() {
    check_kit
    record isolated "$KIT/.build/isolated"
    cd /tmp && record leak "$KIT/scripts/memoria.sh" "$KIT/.build/leak"
}

# Through a pipe, because runsc writes to a file without moving its offset.
sandboxed() {
    { KIT=$RAIZ timeout 900 runsc --rootless --network=none --ignore-cgroups 'do' \
        bash -c "$(inside_script check_and_isolate)" </dev/null 2>&1 | cat; } &
    wait $! || echo "runsc exited with $?"
}

make -s -j2 -C "$RAIZ" all herramientas
cc -D_GNU_SOURCE -I"$RAIZ/common" -pthread -o "$RAIZ/.build/isolated" "$PROOFS/isolated.c" "$RAIZ/.build/libcommon.a" -lm
cc -g -o "$RAIZ/.build/leak" "$RAIZ/tests/diagnosis/programs/list_filter.c"
here=$("$RAIZ/scripts/entorno.sh" | lacking)
save gvisor sandboxed
lacks='cache_fria campos cero compromiso discos escaneo expulsar fallos limite madv_free maquina pagemap pico por_paginas pss
    rollup swap swap_frio tablas thp'
judge gvisor runsc "$here $lacks"
# A lab's region touches a neighbour in only one layout of 512, so the check alone would rarely see them merge.
verdict 'gvisor: an isolated region stays apart from its neighbours' "$SAVED/gvisor/isolated" \
    grep -qx 0 "$SAVED/gvisor/isolated.status"
verdict 'gvisor: memoria.sh finds a small leak, exactly' "$SAVED/gvisor/leak" \
    grep -q 'hallazgo 1: tipo="malloc"; nivel="problema".*exacto=1' "$SAVED/gvisor/leak"
finish
