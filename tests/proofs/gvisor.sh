#!/usr/bin/env bash
# The live check under gVisor, with this machine's programs. The flags keep runsc from making a network or a cgroup.

# shellcheck source=systems.sh
. "$(dirname "$0")/systems.sh"
need runsc

sandboxed() {
    KIT=$RAIZ timeout 900 runsc --rootless --network=none --ignore-cgroups 'do' \
        bash -c "$(inside_script check_kit)" </dev/null 2>&1 &
    wait $! || echo "runsc exited with $?"
}

make -s -j2 -C "$RAIZ" all herramientas
here=$("$RAIZ/scripts/entorno.sh" | lacking)
save gvisor sandboxed
lacks='cache_fria campos cero compromiso discos escaneo expulsar fallos limite madv_free maquina pagemap pico por_paginas pss
    rollup swap swap_frio tablas thp'
judge gvisor runsc "$here $lacks"
finish
