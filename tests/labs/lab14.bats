#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab14/contador_fallos

@test "lab14: the atomic count is exact, and the kernel saw those faults" {
    counts_pages
    run -0 env time -f %R -o faults "$LAB" --hilos 4 --paginas 3000
    matches 'esperados=12000; .*atomico=12000$'
    between "$(<faults)" 12000 12999
    "$ROOT/scripts/comprobar.sh" lab14 - <<<"$output"
}

@test "lab14: runs on one CPU, and says what that changes" {
    run -0 taskset -c "$(awk -F '[\t,-]' '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)" "$LAB"
    has "Con una sola CPU"
    has atomico=40000
    has a_la_vez=2
}

# bats test_tags=slow
@test "lab14: a fault outside its pages still crashes it" {
    edit labs/lab14/contador_fallos.c 's/^    pthread_t ids/    *(volatile char *)AYUDA = 0;\n&/'
    make -s -C "$KIT" lab14
    run -139 timeout 20 "$KIT/lab14/contador_fallos"
}

# bats test_tags=slow
@test "lab14 wrong: each thread ends before the next one starts" {
    wrong lab14/contador_fallos.c 's/PACIENCIA_MS = [0-9]+/PACIENCIA_MS = 1/
        /pthread_join/s/.*/;/; s/\(void \*\)i\)/& || pthread_join(ids[i], NULL)/' 'tres contadores > hilos.a_la_vez = 1'
}

@test "lab14 wrong: the counter is stored, not added to" {
    wrong lab14/contador_fallos.c 's/atomic_fetch_add_explicit/atomic_store_explicit/' 'tres contadores > atomico'
}

# bats test_tags=slow
@test "lab14 wrong: the observers still share their state" {
    wrong lab14/contador_fallos.c 's/&de_a, &de_b/\&de_a, \&de_a/' 'un estado para cada uno > A, mirada 3'
}

@test "lab14: more faults than a check can wait for are refused at once" {
    run -1 timeout 10 "$LAB" --hilos 64 --paginas 250000
    has "como mucho 1000000 páginas"
}

# bats test_tags=slow
@test "lab14 wrong: the widened counter printed as the simple one" {
    wrong lab14/contador_fallos.c 's/"simple", simple/"simple", ensanchado/' 'con --hilos 3 --paginas 1 --tanda 7: tres contadores > simple'
}
