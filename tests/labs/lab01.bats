#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

@test "lab01: passes its ranges at several sizes" {
    for blocks in 1024 10001 65536; do passes lab01 --bloques $blocks; done
}

@test "lab01: pmap sees the heap stay resident until the second trim" {
    heap() { pmap -X "$pid" | awk '/\[heap\]/ { print $7 }'; }
    paused "$ROOT/lab01/capas" --bloques 16384
    for _ in 1 2 3 4; do
        advance
        between "$(heap)" 16640 17000
    done
    advance
    between "$(heap)" 1 $((64 * PAGE / 1024))
}

@test "lab01 wrong: no malloc_trim" {
    wrong lab01/capas.c '/^    malloc_trim/d' 'segundo malloc_trim > residente'
}

@test "lab01 wrong: the survivors are together, not spread out" {
    wrong lab01/capas.c 's/\(n - 1 - i\) % 4 != 0/i < n - n \/ 4/' 'primer malloc_trim > Δresidente'
}

# bats test_tags=slow
@test "lab01: passes when glibc grows the heap in large steps" {
    GLIBC_TUNABLES=glibc.malloc.hugetlb=1 passes lab01 --bloques 2000
    MALLOC_TOP_PAD_=8000000 passes lab01 --bloques 2000
}

@test "lab01 wrong: Rss for Anonymous" {
    wrong lab01/capas.c 's/ANONYMOUS/RSS/' 'inicio > proceso.Rss'
}
