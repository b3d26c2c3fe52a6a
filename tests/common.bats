#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

# quietly COMMAND...: succeeds without a word, so without a warning.
quietly() {
    run -0 "$@"
    same "$output" ""
}

# common/ is compiled once, as the bare line would compile it for each lab.
builds_every_lab() {
    need "$1"
    quietly "$1" -I"$ROOT/common" -c "$ROOT"/common/*.c
    for lab in "$ROOT"/labs/lab*/; do
        [[ $lab != */lab1[136]/ ]] || continue # they call an instrument
        quietly "$1" -I"$ROOT/common" "$lab"*.c ./*.o
        run -0 ./a.out --ayuda
        has "Uso: "
    done
}

# bats test_tags=slow
@test "common: gcc builds every self-contained lab with no flag but -Icommon" { builds_every_lab gcc; }
# bats test_tags=slow
@test "common: clang builds every self-contained lab with no flag but -Icommon" { builds_every_lab clang; }

@test "common: the index's cc line gives a lab 07 that gets BIEN" {
    counts_pages
    ln -s "$ROOT"/{common,labs} .
    line=$(grep '^cc ' labs/README.md)
    has 'cc -Icommon labs/lab07/fases_memoria.c common/*.c &&' "$line"
    bash -c "$line" >saved 2>warnings
    same "$(<warnings)" ""
    "$ROOT/scripts/entorno.sh" >report
    run -0 "$ROOT/scripts/comprobar.sh" --entorno report lab07 saved
    has "BIEN    primera mitad escrita > región.Rss"
}

@test "common: programs written against release 1.0 print what they printed" {
    for source in "$ROOT"/tests/fixtures/programs/*.c; do
        quietly cc -Wall -Wextra -I"$ROOT/common" "$source" "$ROOT/.build/libcommon.a"
        run -0 ./a.out
        same "$output" "$(<"${source%.c}.txt")"
    done
}

@test "common: a cause outside a program's own range is refused" {
    printf '#include "cifra.h"\nint main(void) { causa_definir(CAUSA_ZOMBI, "mine"); }\n' >mine.c
    cc -I"$ROOT/common" mine.c "$ROOT/.build/libcommon.a"
    run -134 prlimit --core=0 ./a.out
    has es_propia
}

@test "common: the map links every header, and nothing else, in one screen" {
    map=$ROOT/common/README.md
    same "$(grep -oP '\]\(\K[^)]+\.h' "$map" | sort)" "$(cd "$ROOT/common" && printf '%s\n' ./*.h | cut -c3- | sort)"
    between "$(wc -l <"$map")" 1 30
}

@test "common: a frame of 100 MB is cut, in 32 MiB of address space" {
    {
        printf '%s\n' 'desc: x' 'cmd: x' 'time_unit: B' snapshot=0 time=0 mem_heap_B=7 mem_heap_extra_B=0 \
            mem_stacks_B=0 heap_tree=peak 'n2: 7 (heap allocation functions)'
        printf ' n0: 4 0x1: '
        head -c 100000000 /dev/zero | tr '\0' f
        printf '\n n0: 3 0x2: next (a.c:1)\n'
    } | prlimit --as=$((32 << 20)) "$ROOT/lab11/leer_massif" - >saved
    matches 'dueño 1: bytes=4 B.*función="fff' "$(<saved)"
    matches 'dueño 2: bytes=3 B.*función="next"' "$(<saved)"
}
