#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

@test "lab05: passes its ranges with few threads or many" {
    for threads in 1 4 64; do passes lab05 --hilos $threads; done
}

@test "lab05: ps -L repeats one RSS, over the threads that the lab names" {
    counts_pages
    paused "$ROOT/lab05/hilos" --hilos 3
    advance
    advance
    same "$(ps -L -o rss= -p "$pid" | uniq -c | xargs)" "4 $(value RSS "$(<paused.txt)")"
    same "$(ps -L -o tid= -p "$pid" | tail -n +2 | xargs)" "$(sed -n 's/.*TID=//p' paused.txt | xargs)"
}

@test "lab05: with one arena, its rows are omitted" {
    MALLOC_ARENA_MAX=1 run -0 "$ROOT/scripts/comprobar.sh" lab05
    has "OMITIDA un malloc en cada hilo > ΔVmSize: requiere arenas"
}

@test "lab05 wrong: the threads never call malloc" {
    wrong lab05/hilos.c 's/= malloc\(100\)/= NULL/' 'un malloc en cada hilo > ΔVmSize'
}

@test "lab05 wrong: virtual size printed as RSS" {
    wrong lab05/hilos.c 's/ruta, "VmRSS"/ruta, "VmSize"/' 'un malloc en cada hilo > hilo 1.RSS'
}

@test "lab05 wrong: only one thread calls malloc" {
    wrong lab05/hilos.c 's/yo->bloque = malloc/if (yo == hilos) &/' 'un malloc en cada hilo > ΔVmSize'
}

# bats test_tags=slow
@test "lab05: passes when glibc grows the heap in large steps, or caps its arenas" {
    GLIBC_TUNABLES=glibc.malloc.hugetlb=1 passes lab05
    MALLOC_TOP_PAD_=8000000 passes lab05
    MALLOC_ARENA_MAX=2 passes lab05
}

@test "lab05 wrong: RssAnon for VmRSS" {
    wrong lab05/hilos.c 's/VmRSS/RssAnon/' 'un malloc en cada hilo > principal.statm'
}

# bats test_tags=slow
@test "lab05 wrong: every thread with the first one's stack, or TID" {
    wrong lab05/hilos.c 's/hilos\[i\].pila/hilos[0].pila/' 'un malloc en cada hilo > "su pila'
    wrong lab05/hilos.c 's/"TID", hilos\[i\]/"TID", hilos[0]/' 'un malloc en cada hilo > Threads'
}
