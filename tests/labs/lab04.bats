#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

@test "lab04: passes its ranges, and pmap agrees with its smaps" {
    counts_pages
    passes lab04
    paused "$ROOT/lab04/fuentes" --mib 16
    advance
    same "$(value Rss "$(grep ' smaps:' paused.txt | tail -n1)")" "$(pmap -x "$pid" | awk 'END { print $4 }')"
}

@test "lab04: a missing rollup is NA" {
    run -0 kernel_lacks rollup "$ROOT/lab04/fuentes" --mib 1
    matches 'smaps_rollup: Rss=NA.*causa='
}

@test "lab04 wrong: statm's pages taken for KiB" {
    wrong lab04/fuentes.c 's/\(cifra\)bytes_por_pagina\(\) \/ KIB/1/' 'toda la región > statm.Rss'
}

@test "lab04 wrong: the peak read as the current value" {
    wrong lab04/fuentes.c 's/"VmRSS"/"VmHWM"/' 'región devuelta > Δstatus.Rss'
}

@test "lab04 wrong: the deviation has the wrong sign" {
    wrong lab04/fuentes.c 's/restar\(rss, exacto\)/restar(exacto, rss)/' ''
    matches '^MAL .*desvío'
}

# bats test_tags=slow
@test "lab04 wrong: the rollup's row reads a counter" {
    ((PAGE == 4096)) || skip "with fewer pages the costs are not compared"
    wrong lab04/fuentes.c 's/"smaps_rollup", de_rollup/"smaps_rollup", de_status/' 'toda la región > smaps_rollup.coste'
}

# costing STATUS ROLLUP SMAPS: ./saved with those costs, each "FIRST_PHASE LAST_PHASE" in µs, in ./timed.
costing() {
    local source first last edits=()
    for source in status smaps_rollup smaps; do
        read -r first last <<<"$1" && shift
        edits+=(-e "/^FASE: inicio/,/^\$/ s/^(  $source:.*coste=)[0-9.]+/\1$first/")
        edits+=(-e "/^FASE: región devuelta/,/^\$/ s/^(  $source:.*coste=)[0-9.]+/\1$last/")
    done
    sed -E "${edits[@]}" saved >timed
}

@test "lab04: a slow rollup or a slow spell is no fault, and smaps at the rollup's cost is" {
    passes lab04
    check=("$ROOT/scripts/comprobar.sh" --entorno report lab04 timed)
    costing '19 19' '205 205' '247 247'
    run -0 "${check[@]}"
    costing '95 95' '205 205' '1200 247'
    run -0 "${check[@]}"
    costing '95 19' '205 41' '247 247'
    run -0 "${check[@]}"
    costing '15 15' '30 30' '30 30'
    run -1 "${check[@]}"
    matches '^MAL .* > smaps.coste'
}
