#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

# Three labs run Valgrind or Lua many times, and cost as much as all the others together.
HEAVY=(lab09 lab10 lab15)
mapfile -t LIGHT < <(basename -a -s .txt "$ROOT"/expected/lab*.txt | grep -vxF "$(printf '%s\n' "${HEAVY[@]}")")

asks_what_it_measures() {
    run -0 "$ROOT/scripts/practica.sh" --alumno s1 "$1" < <(yes 1 | head -n 5)
    questions=$(grep -c predicho: <<<"$output")
    between "$questions" 3 4
    has " 0 mal, 0 faltan"
    lacks "{"
    # Every answer was wrong. Another program does the arithmetic that is shown.
    sums=$(sed -nE 's/^  La cuenta: (.* = )?([^=]+) = (-?[0-9.]+) .*/(\2) - \3/p' <<<"$output" | sed -E 's/ (B|[KM]iB)\b//g; s/×/*/g; /[a-z]/d')
    while read -r sum; do same "$sum: $(awk "BEGIN { print (${sum:-0}) ^ 2 < 1e-9 }")" "$sum: 1"; done <<<"$sums"
    same "$(grep -c 'La cuenta: ' <<<"$output")" "$questions"
    # Measured figures include start-up faults and libraries, which the questions leave out.
    # What this machine cannot show, swap for one, is left out too.
    excused=$(grep -c 'no puede mostrarlo' <<<"$output" || true)
    agree=$(tac <<<"$output" | sed '/no puede mostrarlo/,/medido:/d' |
        sed -nE 's/.*medido: (-?[0-9.]+) .*esperado: (-?[0-9.]+) .*/\1 \2/p' |
        awk '{ agree += (($1 - $2) ^ 2 <= (0.1 * $2 + 600 * ($2 == 0)) ^ 2) } END { print agree + 0 }')
    same "$1: $((agree + excused)) as expected" "$1: $questions as expected"
}

checks_every_figure() {
    "$ROOT/.build/coverage" "$ROOT" "$@" || complain "$1: no range notices those figures"
    same "$(grep -v '^#' "$ROOT/expected/$1.txt" | awk -F ' *[|] *' 'NF >= 6 && ($3 == "*" || $4 == "*") && !/Sin m(áx|ín)imo: /')" ""
}

rewards_no_guess() {
    "$ROOT/.build/answers" "$ROOT" "$@" || complain "$1: its questions can be passed without thinking"
}

draws() {
    [[ -f $ROOT/labs/$1/grafica.gp ]] || return 0
    for format in svg png; do "$ROOT/scripts/graficar.sh" --formato $format "$@"; done
    xmllint --noout "resultados/$1.svg"
    has PNG "$(head -c4 "resultados/$1.png")"
    run -0 "$ROOT/scripts/graficar.sh" --formato texto "$@"
    lacks "no cumplen"
    between ${#lines[@]} 20 60
    matches 'MiB|KiB|[(]B[)]|µs|fallos|bytes por elemento'
}

# each_lab CHECK LAB...: calls it with each lab and a submission of it, which the tests of this file share. A lab that
# this machine may be unable to run brings a recorded run.
each_lab() {
    local lab
    for lab in "${@:2}"; do
        if [[ -f $ROOT/labs/$lab/grabada.txt ]]; then
            "$1" "$lab" "$ROOT/labs/$lab/grabada.txt"
        else
            [[ -f $BATS_FILE_TMPDIR/entregas/s1-$lab.txt ]] || (cd "$BATS_FILE_TMPDIR" && asks_what_it_measures "$lab")
            "$1" "$lab" "$BATS_FILE_TMPDIR/entregas/s1-$lab.txt"
        fi
    done
}

@test "course: every light lab asks about what it measures" {
    cd "$BATS_FILE_TMPDIR"
    for lab in "${LIGHT[@]}"; do asks_what_it_measures "$lab"; done
}

@test "course: no light lab rewards a guess" { each_lab rewards_no_guess "${LIGHT[@]}"; }

@test "course: every figure of every light lab is checked" { each_lab checks_every_figure "${LIGHT[@]}"; }

# bats test_tags=slow
@test "course: the heavy labs ask about what they measure, reward no guess and have every figure checked" {
    each_lab rewards_no_guess "${HEAVY[@]}"
    each_lab checks_every_figure "${HEAVY[@]}"
}

# bats test_tags=slow
@test "course: every lab draws as SVG, PNG and text" {
    need xmllint
    each_lab draws "${LIGHT[@]}" "${HEAVY[@]}"
}
