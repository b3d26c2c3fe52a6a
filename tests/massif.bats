#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

massif() { "$ROOT/scripts/massif.sh" "$@"; }

@test "massif: with no arguments, lab 10's peak, its owners and three files" {
    run -0 massif
    has 'modo="heap"; eje="B"'
    has "heap=917504 B"
    has 'bytes=131072 B; parte=14.3 %; función="crear_cache"'
    has "(524,288B)" "$(<resultados/massif-lab10-heap.txt)"
    has "mem_heap_B=917504" "$(<resultados/massif-lab10-heap.out)"
    has "procesar_lote" "$(<resultados/massif-lab10-heap.svg)"
    "$ROOT/scripts/comprobar.sh" lab10 - <<<"$output"
}

@test "massif: each mode has its own files, and pages are never called heap" {
    run -0 massif --pilas
    between "$(value pilas)" 1 1000000
    run -0 massif --memcheck lab09 --fuga
    has "perdidos=2097152 B; alcanzables=4194304 B"
    run -0 massif --paginas
    has 'modo="páginas"'
    for text in "${output//heap=/}" "$(<resultados/massif-lab10-paginas.svg)"; do
        lacks heap "$text"
        lacks RSS "$text"
    done
    same "$(find resultados -type f | wc -l)" 7
}

@test "massif: refuses pages with stacks, and says how to get Valgrind" {
    run -2 massif --paginas --pilas
    has "no puede combinar"
    PATH=$(path_without 'valgrind*') run -2 massif
    has "apt install valgrind"
    PATH=$(path_without 'valgrind*') run -0 massif --archivo "$ROOT/labs/lab11/ejemplo.massif"
    has "heap=90000 B"
}

@test "massif: passes on the program's failure" {
    run -3 massif -- sh -c '(exit 0); exit 3'
    has "FASE: pico"
    lacks FIN
    run -143 massif -- sh -c 'kill $$'
    run -127 massif -- ./absent
}

@test "massif: explains a static binary's empty heap" {
    cc -static -x c -o program - <<<'#include <stdlib.h>
        int main(void) { return !malloc(1000); }'
    run -0 massif -- ./program
    has "binario estático"
}

@test "massif: a function name and an argument stay text" {
    need xmllint
    name='a_b`touch x`"; system("touch x") @suelo <T\&> \\n'
    sed "s/nueva_ficha/$name/" "$ROOT/labs/lab11/ejemplo.massif" >'my $(touch x).out'
    run -0 massif --archivo 'my $(touch x).out'
    xmllint --noout resultados/*.svg
    has 'a_b`touch' "$(cat resultados/*.svg)"
    run -0 massif -- echo '`touch x`' $'two\nlines'
    has 'comando="echo `touch x` two\x0alines"'
    same "$(find "$BATS_TEST_TMPDIR" -name x)" ""
}

@test "massif: a damaged profile names its line" {
    head -n 20 "$ROOT/labs/lab11/ejemplo.massif" | sed '$s/.*/oops/' >damaged
    run -2 massif --archivo damaged
    has "línea 20"
}

@test "massif: --memcheck never calls clean what it could not see" {
    cc -static -x c -o program - <<<'#include <stdlib.h>
        int main(void) { return !malloc(1000); }'
    run -0 massif --memcheck -- ./program
    has "binario estático"
    lacks "sin fuga"
    run -1 massif --memcheck -- env ./program
    has "hace exec"
    run -127 massif -- program
    has "./program"
}
