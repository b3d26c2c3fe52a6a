#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

# bats test_tags=slow
@test "lab10: its three functions own the peak under gcc and clang, whatever CFLAGS say" {
    need clang
    copy_kit
    for build in "gcc -O3 -flto" "clang -O2 -g"; do
        make -s -W labs/lab10/carga_massif.c -C "$KIT" lab10 CC="${build%% *}" CFLAGS="${build#* }"
        run -0 "$KIT/scripts/comprobar.sh" lab10
        lacks OMITIDA
    done
}

@test "lab10: frees everything when any malloc fails" {
    cat >malloc.c <<'C'
#include <stdlib.h>
#include <unistd.h>
void *__real_malloc(size_t);
void __real_free(void *);
static int calls, live;
void *__wrap_malloc(size_t n) { return ++calls == atoi(getenv("FAIL")) ? NULL : (live++, __real_malloc(n)); }
void __wrap_free(void *p) { live -= p != NULL; __real_free(p); }
__attribute__((destructor)) static void check(void) { if (live) _exit(99); }
C
    cc -o lab malloc.c "$ROOT"/.build/{labs/lab10/carga_massif.o,libcommon.a} -Wl,--wrap=malloc,--wrap=free
    for call in {1..50}; do
        FAIL=$call run -1 ./lab
        has "memoria insuficiente"
    done
    FAIL=51 run -0 ./lab
    same "${lines[0]}" "Tres lotes completados; suma=696"
}

@test "lab10: without Valgrind the profile's rows are omitted" {
    PATH=$(path_without 'valgrind*') run -0 "$ROOT/scripts/comprobar.sh" lab10
    has "OMITIDA pico > heap: requiere valgrind"
}

# bats test_tags=slow
@test "lab10 wrong: a batch does not free its blocks" {
    wrong lab10/carga_massif.c 's/free\(bloques\[i\]\)/(void)0/' 'pico > heap'
    lacks .parte # each owner's share of the larger peak is right
}

# bats test_tags=slow
@test "lab10 wrong: the cache is never freed" {
    wrong lab10/carga_massif.c '/free\(cache\)/d' 'pico > al final.heap'
}
