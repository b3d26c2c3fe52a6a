#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab18/compromiso
SOURCE=lab18/compromiso.c

status_of() { awk -v key="$1:" '$1 == key { print $2 }' "/proc/$pid/status"; }
advance_to() { until grep -qx "FASE: $1" paused.txt; do advance || return; done; }

@test "lab18: ps, limits and status, read from outside, confirm the paused phases" {
    paused "$LAB" --mib 4
    before=$(ps -o vsz= -p "$pid")
    advance_to "enorme, sin permisos"
    machine=$(awk '/^(Mem|Swap)Total/ { kib += $2 } END { printf "%.0f", kib }' /proc/meminfo)
    between $(($(ps -o vsz= -p "$pid") - before)) $((2 * machine - 2048)) $((2 * machine))
    advance_to "RLIMIT_AS agotado"
    same "$(prlimit --pid "$pid" --as --raw --noheadings -o SOFT)" $(($(ps -o vsz= -p "$pid") * 1024))
    advance_to "páginas juntas"
    tables=$(status_of VmPTE)
    advance_to "páginas dispersas"
    between $(($(status_of VmPTE) - tables)) 4092 4200
    same "$(value VmPTE "$(phase "páginas dispersas" "$(<paused.txt)")")" "$(status_of VmPTE)"
}

# bats test_tags=slow
@test "lab18: passes its ranges at any size" {
    for mib in 1 7 64; do passes lab18 --mib $mib; done
}

@test "lab18: under ulimit -v it says what it skips, and those rows are omitted" {
    counts_pages
    run -0 prlimit --as=$((4 << 30)) "$LAB"
    has "Sin tantas direcciones (memoria insuficiente)"
    echo "$output" >saved
    prlimit --as=$((4 << 30)) "$ROOT/lab00/entorno" >report
    run -0 "$ROOT/scripts/comprobar.sh" --entorno report lab18 saved
    has "OMITIDA páginas dispersas > ΔVmPTE: requiere direcciones"
}

@test "lab18: an error that is no refusal is named" {
    run -1 kernel_lacks mprotect "$LAB"
    matches "enorme.*sin permiso"
}

@test "lab18 wrong: pages touched in pairs" {
    wrong $SOURCE 's|region \+ i \* paso|region + i / 2 * 2 * paso + i % 2 * bytes_por_pagina()|' 'páginas dispersas > ΔVmPTE'
}

# bats test_tags=slow
@test "lab18 wrong: RLIMIT_DATA for RLIMIT_AS" {
    wrong $SOURCE 's/rlimit\(RLIMIT_AS/rlimit(RLIMIT_DATA/' 'RLIMIT_AS agotado > bloques'
}

# bats test_tags=slow
@test "lab18 wrong: mprotect only to read" {
    [[ $(</proc/sys/vm/overcommit_memory) != 1 ]] || skip "this kernel refuses nothing"
    wrong $SOURCE 's/mprotect\(region, enorme, RW\)/mprotect(region, enorme, PROT_READ)/' 'enorme, tras mprotect > concedida'
}
