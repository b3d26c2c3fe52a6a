#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

# quietly COMMAND...: succeeds without a word, so without a warning.
quietly() {
    run -0 "$@"
    same "$output" ""
}

COURSE_FLAGS=(-std=c17 -Wall -Wextra -O2)

# builds_every_lab COMPILER [FLAG...]: each program so built takes the place of make's, and must pass its check.
# common/ is compiled once, as the whole line would compile it for each lab.
builds_every_lab() {
    need "$1"
    counts_pages
    copy_kit
    quietly "$@" -I"$ROOT/common" -c "$ROOT"/common/*.c
    for folder in "$ROOT"/labs/lab*/; do
        ! grep -q 'include "instrumentos/' "$folder"*.[ch] || continue
        lab=$(basename "$folder")
        quietly "$@" -I"$ROOT/common" "$folder"*.c ./*.o
        # Lab 10 needs the flags of its lab.mk to be profiled, so here it only has to run.
        if [[ -e $folder/lab.mk ]]; then
            run -0 ./a.out
            continue
        fi
        cp a.out "$KIT/$lab"/*
        run "$KIT/scripts/comprobar.sh" "$lab"
        [[ $status == 0 || $status == 77 ]] || complain "$output"
        cmp a.out "$KIT/$lab"/*
    done
}

# bats test_tags=slow
@test "common: gcc builds every self-contained lab with the course's flags, and each passes" {
    builds_every_lab gcc "${COURSE_FLAGS[@]}"
}

# bats test_tags=slow
@test "common: clang builds every self-contained lab with the course's flags, and each passes" {
    builds_every_lab clang "${COURSE_FLAGS[@]}"
}

# by_hand PAGE: runs that page's gcc line, which must have the course's flags and give no warning.
by_hand() {
    need gcc
    ln -sf "$ROOT"/{common,labs} .
    line=$(grep '^gcc ' "labs/$1")
    has "gcc ${COURSE_FLAGS[*]} " "$line"
    quietly bash -c "$line"
}

# bats test_tags=slow
@test "common: the gcc line of the index and of each core handout builds its lab" {
    for page in README.md lab{07,08,15}/README.md; do
        by_hand "$page"
        run -0 "./${line##* -o }" --ayuda
        has "Uso: ${line##* -o }"
    done
}

# bats test_tags=slow
@test "common: the gcc line of lab 10's handout keeps the three owners of the peak" {
    need valgrind
    by_hand lab10/README.md
    run -0 "$ROOT/scripts/massif.sh" -- ./carga_massif
    for owner in procesar_lote cargar_indice crear_cache; do matches "función=\"$owner\".*carga_massif.c:"; done
}

@test "common: a cause outside a program's own range is refused" {
    printf '#include "cifra.h"\nint main(void) { causa_definir(CAUSA_ZOMBI, "mine"); }\n' >mine.c
    cc -I"$ROOT/common" mine.c "$ROOT/.build/libcommon.a"
    run -134 prlimit --core=0 ./a.out
    has es_propia
}

@test "common: the map links every header, and nothing else" {
    map=$ROOT/common/README.md
    same "$(grep -oP '\]\(\K[^)]+\.h' "$map" | sort)" "$(cd "$ROOT/common" && printf '%s\n' ./*.h | cut -c3- | sort)"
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
