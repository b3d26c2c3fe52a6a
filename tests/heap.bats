#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

SIZE=32768 # KiB, what appetite takes in each way

heap() { "$ROOT/scripts/memoria.sh" --heap -- "$@"; }
part() { value "$1" "$(phase heap)"; }
near() { between "$(part "$1")" $(($2 - 2500)) $(($2 + 2500)); } # a huge page, and a little
parts_sum() { awk -F'[= ]+' '/^    [a-z_]+=/ { sum += $3 } END { print sum }' <<<"$output"; }

# reconcile ANONYMOUS ASKED BY_MALLOC DIRECT [RECORDED]: the core's answer to these figures, in KiB.
reconcile() {
    printf '%s\n' 'FASE: pico' "muestreado=$(($1 + 1000)) KiB; registrado=${5:-$1} KiB; anónima=$1 KiB; compartida=0 KiB" \
        "proceso 1: nombre=\"p\"; RSS=$(($1 + 1000)) KiB; anónima=$1 KiB; archivo=1000 KiB; compartida=0 KiB" \
        'proceso 1: heap=0 KiB; pila=0 KiB; datos=0 KiB' >native
    printf '%s\n' 'FASE: pico' "heap=$2 KiB; extra=0 B" >blocks
    printf '%s\n' 'FASE: pico' "origen: malloc=$3 KiB; directo=$4 KiB; hilos=0 B" 'origen desconocido: bytes=0 B' >pages
    printf '%s\n' 'FASE: memcheck' 'perdidos=0 B; alcanzables=0 B; veredicto="sin fuga"' >leaks
    "$ROOT/.build/anfitrion/nucleo" "$ROOT" conciliar native blocks pages leaks
}

# bats test_tags=slow
@test "heap: says first that it repeats, and tells malloc from untouched, direct and global memory" {
    need valgrind
    support appetite
    run -0 heap ./appetite untouched mmap global thread
    has "tres veces más" "${lines[0]}"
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
    has 'El mayor proceso es "appetite"'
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
    same "$(uniq -c seen | xargs)" "4 piped 4 filed"
}

# bats test_tags=slow
@test "heap: a command that does nothing the second time is not explained" {
    need valgrind
    support appetite
    run -0 heap sh -c 'test -e built || { : >built; ./appetite malloc; }; true'
    has 'malloc=NA; causa="al repetir no hubo perfil'
    lacks "sin fuga"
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

@test "heap: what the figures do not decide is said, not guessed" {
    run -0 reconcile 32000 32000 32000 900000 # a reservation beside touched blocks
    same "$(part malloc)" 32000
    has 'veredicto="sin fuga"'
    run -0 reconcile 32000 900000 900000 32000 # the reverse
    same "$(part directa) $(part sin_tocar)" "32000 900000"
    run -0 reconcile 32000 900000 900000 900000
    same "$(part dudosa)" 32000
    lacks "sin fuga"
    run -0 reconcile 32000 100 200 0
    same "$(part sin_explicar)" 31800
    run -0 reconcile 32000 30000 0 32000 # malloc's peak came earlier
    has "en otro momento"
    lacks sin_tocar
    run -0 reconcile 32000 64000 64000 0 65000 # the samples missed the peak
    has "32000 KiB más"
    lacks sin_tocar
    run -0 reconcile 32000 0 32000 0 # a static binary
    same "$(part malloc)" 32000
}

@test "heap: for any figures, the parts are not negative and add up to the peak" {
    RANDOM=14
    for _ in {1..20}; do
        resident=$((RANDOM * 4))
        run -0 reconcile $resident $((RANDOM << RANDOM % 5)) $((RANDOM << RANDOM % 5)) $((RANDOM << RANDOM % 5))
        same "$(parts_sum)" $((resident + 1000))
        lacks '=-'
    done
}
