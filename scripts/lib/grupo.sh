#!/usr/bin/env bash
# Uso: grupo.sh COMANDO...
# Lo ejecuta en un cgroup v2 pequeño y sin swap: este, si ya lo es, o uno que crea systemd y que
# desaparece con el comando. Si no hay ninguno, termina con 77. No usa el lector de common/, porque
# es también la prueba «limite» de entorno.sh.

ya_sirve() {
    local grupo limite
    grupo=/sys/fs/cgroup$(sed -n 's/^0:://p' /proc/self/cgroup)
    limite=$(<"$grupo/memory.max")
    [[ $limite =~ ^[0-9]+$ ]] && ((64 << 20 <= limite && limite <= 256 << 20)) &&
        ! grep -qx 1 "$grupo/memory.oom.group" &&
        { grep -qx 0 "$grupo/memory.swap.max" || grep -q '^SwapTotal: *0 ' /proc/meminfo; }
}

if (ya_sirve) 2>/dev/null; then exec "$@"; fi
[[ ! ${MEMLAB_GRUPO_NUEVO:-} ]] || exit 77 # systemd acepta un límite aunque no pueda aplicarlo
grep -qsw memory /sys/fs/cgroup/cgroup.controllers || exit 77

# Sin OOMPolicy, systemd para el grupo entero cuando muere un proceso. El que no la conoce, no lo hace.
for politica in --property=OOMPolicy=continue ''; do
    crear=(systemd-run --user --scope --quiet -p MemoryMax=64M -p MemorySwapMax=0 ${politica:+"$politica"})
    if MEMLAB_GRUPO_NUEVO=1 "${crear[@]}" bash "$0" true </dev/null &>/dev/null; then exec "${crear[@]}" "$@"; fi
done
exit 77
