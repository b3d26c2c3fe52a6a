#!/usr/bin/env bats
# No test makes a cgroup of its own. The lab, its refusals and its wrong versions run in a guest, in
# tests/proofs/guest.sh; fixtures/lab19/ holds what those wrong versions printed there.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab19/limite
MEASURE=$ROOT/labs/lab19/medir.sh
RECORDED=$ROOT/labs/lab19/grabada.txt

without_a_group() { if bash "$ROOT/scripts/lib/grupo.sh" true; then skip "this machine gives a small cgroup"; fi; }

caught() {
    run -1 "$ROOT/scripts/comprobar.sh" lab19 "$ROOT/tests/fixtures/lab19/$1.txt"
    has "MAL     $2"
}

@test "lab19: outside a small group it refuses before its first phase" {
    run -1 "$LAB"
    has "no se ejecuta, porque"
    has medir.sh
    lacks FASE
}

# bats test_tags=slow
@test "lab19: with no group every row is omitted, and the output points to the recorded run" {
    without_a_group
    run -77 "$ROOT/scripts/comprobar.sh" lab19
    has "0 bien, 0 mal, 0 faltan"
    run -0 "$MEASURE" --mib 3 pausa
    has "datos: 3145728 bytes"
    has labs/lab19/grabada.txt
    lacks FASE
    run -2 "$ROOT/scripts/graficar.sh" lab19
    has labs/lab19/grabada.txt
    run -0 "$ROOT/scripts/informe.sh" lab19
    has 'class="OMITIDA">OMITIDA' "$(<resultados/informe.html)"
}

# bats test_tags=slow
@test "lab19: predictions are graded with or without a group" {
    run -0 "$ROOT/scripts/practica.sh" --alumno ana lab19 < <(printf '%s\n' 0 1 1 porque)
    same "$(grep -c Acertaste <<<"$output")" 1
    run -0 "$ROOT/scripts/calificar.sh" entregas
    lacks ajenos
}

@test "lab19: medir.sh names a bad option" {
    run -1 "$MEASURE" --mib 33
    matches "--mib .* 1 y 32"
    lacks FIN
}

@test "lab19: the recorded run says that it is one, and meets every row" {
    has "Ejecución grabada" "$(head -n1 "$RECORDED")"
    run -0 "$ROOT/scripts/comprobar.sh" lab19 "$RECORDED"
    has " 0 omitidas"
}

@test "lab19 wrong: a memfd that is sized and not written" { caught sparse 'memfd escrito > Δgrupo.shmem = 0'; }
@test "lab19 wrong: a file that fits" { caught fits 'archivo releído > lectura.disco = 0'; }
@test "lab19 wrong: a child that only reads" { caught reads 'un hijo se pasa > hijo.señal = 0'; }
