#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

@test "lab09: one table sets the five views side by side" {
    counts_pages
    "$ROOT/labs/lab09/medir.sh" --usado 5 --retenido 3 >saved
    run -0 "$ROOT/scripts/comprobar.sh" lab09 saved
    run -0 "$ROOT/scripts/tabla.sh" saved
    matches '^fase +vivos +Rss +heap +páginas +alcanzables +perdidos +veredicto$'
    matches '^tabla > con fuga +10240 +[0-9]+ +5120 +[0-9]+ +3072 +2048 +fuga$'
}

# bats test_tags=slow
@test "lab09: leaks only on request" {
    leaks() { valgrind -q --leak-check=full --error-exitcode=9 "$ROOT/lab09/pool" "$@"; }
    run -0 leaks
    run -9 leaks --fuga
}

# bats test_tags=slow
@test "lab09 wrong: the pool comes from malloc" {
    wrong lab09/pool.c 's/mmap\(NULL, POOL.*/aligned_alloc(bytes_por_pagina(), POOL);/' 'tabla > el pool.heap'
}

# bats test_tags=slow
@test "lab09 wrong: the retained blocks overwrite one pointer" {
    wrong lab09/pool.c 's/retenidos\[i\] =/retenidos[0] =/' 'tabla > con retenidos.perdidos'
}

# bats test_tags=slow
@test "lab09: Massif sees the last block of a heap that only grows" {
    run -0 "$ROOT/scripts/massif.sh" lab09 --retenido 8
    same "$(value heap "$(phase pico)")" 8388608
}

# bats test_tags=slow
@test "lab09: a lost block that some stray number points into still counts as lost" {
    need valgrind
    cc -w -xc -o stray - <<<'char *volatile stray; int main(void) { stray = (char *)__builtin_malloc(65536) + 100; }'
    run -0 "$ROOT/.build/instrumentos/perfilar" "$ROOT" memcheck -- ./stray
    has "perdidos=65536 B; alcanzables=0 B"
}
