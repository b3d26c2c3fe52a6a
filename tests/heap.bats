#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

SIZE=32768 # KiB, what appetite takes in each way

heap() { "$ROOT/scripts/memoria.sh" --heap -- "$@"; }
part() { value "$1" "$(phase heap)"; }
near() { between "$(part "$1")" $(($2 - 2500)) $(($2 + 2500)); } # a huge page, and a little
parts_sum() { awk -F'[= ]+' '/^    [a-z_]+=/ { sum += $3 } END { print sum }' <<<"$output"; }

# bats test_tags=slow
@test "heap: says first that it repeats, and tells malloc from untouched, direct and global memory" {
    need valgrind
    support appetite
    run -0 heap ./appetite untouched mmap global thread
    has "otra vez, bajo Memcheck" "${lines[0]}"
    near pedido $((8 * SIZE))
    near malloc $SIZE
    near sin_tocar $((7 * SIZE))
    near directa $SIZE
    near globales $SIZE
    same "$(parts_sum)" "$(value muestreado)"
    has 'veredicto="no se sabe"'
    lacks "sin fuga"
    "$ROOT/scripts/tabla.sh" --csv <<<"$output" | grep -q '^heap,,directa,'
}

# bats test_tags=slow
@test "heap: explains the child that held the peak, what its allocator kept, and its leak" {
    need valgrind
    support appetite
    run -3 heap sh -c './appetite fragment leak; exit 3'
    has 'proceso 1: nombre="appetite"'
    near malloc $SIZE
    near retenida $SIZE
    has 'función="fragment"'
    has 'veredicto="fuga"'
    lacks "quizá no hizo lo mismo"
}

# bats test_tags=slow
@test "heap: every run gets the same input, from a pipe that stays open or from mid-file, and prints once" {
    need valgrind
    copy='read -r line; echo "$line" >>seen; echo printed'
    mkfifo open
    exec 7<>open
    echo piped >&7
    run -0 heap sh -c "$copy" <open
    same "$(grep -c '^printed' <<<"$output")" 1
    printf '%s\n' skipped filed >input
    { read -r && heap sh -c "$copy"; } <input
    same "$(uniq -c seen | xargs)" "2 piped 2 filed"
}

# bats test_tags=slow
@test "heap: a server is repeated for as long, and Memcheck tells a leak from a hoard" {
    need valgrind
    support patient -g
    run -0 "$ROOT/scripts/memoria.sh" --heap --duracion 1 -- ./patient leak forever
    has 'veredicto="fuga"'
    has "da por perdidos"
    run -0 heap ./patient hoard
    has 'tipo="malloc"'
    has "se acumulan"
    lacks "sin fuga"
    run -0 heap ./patient ring
    has 'veredicto="sin fuga"'
}

# bats test_tags=slow
@test "heap: Memcheck tells a leak that stopped from a cache that filled" {
    need valgrind
    support patient -g
    run -0 heap ./patient leak-stops
    matches 'hallazgo 1: tipo="malloc"; tamaño=47[0-9]{2} KiB.*función="serve"' # all but the last block
    run -0 heap ./patient cache
    has hallazgos=0
}

# bats test_tags=slow
@test "heap: a program with ASan gets its native report, and the cause" {
    need valgrind
    cc -fsanitize=address -xc -o checked - <<<'int main(void) {}' || missing "ASan is not installed"
    ASAN_OPTIONS=detect_leaks=0 run -0 heap ./checked
    has "registrado="
    matches 'malloc=NA; causa=.*sin -fsanitize'
}

@test "heap: without Valgrind it refuses before running anything" {
    PATH=$(path_without valgrind) run -2 heap touch ran
    has "falta valgrind"
    [[ ! -e ran ]]
}

# bats test_tags=slow
@test "heap: what one run does not decide is said, not guessed" {
    need valgrind
    support appetite
    run -0 heap ./appetite malloc reserve
    near malloc $SIZE
    run -0 heap ./appetite untouched reserve
    near dudosa $SIZE
    same "$(parts_sum)" "$(value muestreado)"
    lacks '=-'
}
