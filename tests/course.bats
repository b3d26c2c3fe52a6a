#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

asks_what_it_measures() {
    run -0 "$ROOT/scripts/practica.sh" --alumno s1 "$1" < <(yes 1 | head -n 5)
    between "$(grep -c predicho: <<<"$output")" 3 4
    has " 0 mal, 0 faltan"
    lacks "{"
    # Measured figures include start-up faults and libraries, which the questions leave out.
    # What this machine cannot show, swap for one, is left out too.
    tac <<<"$output" | sed '/no puede mostrarlo/,/medido:/d' | sed -nE 's/.*medido: (-?[0-9.]+) .*esperado: (-?[0-9.]+) .*/\1 \2/p' |
        awk '{ wrong += ($1 - $2) ^ 2 > (0.1 * $2 + 600 * ($2 == 0)) ^ 2 } END { exit wrong }' || complain "$1"
}

checks_every_figure() {
    "$ROOT/.build/coverage" "$ROOT" "$@" || complain "$1: no range notices those figures"
    same "$(grep -v '^#' "$ROOT/expected/$1.txt" | awk -F ' *[|] *' 'NF >= 6 && ($3 == "*" || $4 == "*") && !/Sin m(áx|ín)imo: /')" ""
}

rewards_no_guess() {
    "$ROOT/.build/answers" "$ROOT" "$@" || complain "$1: its questions can be passed without thinking"
}

draws() {
    for format in svg png; do "$ROOT/scripts/graficar.sh" --formato $format "$@"; done
    xmllint --noout "resultados/$1.svg"
    has PNG "$(head -c4 "resultados/$1.png")"
    run -0 "$ROOT/scripts/graficar.sh" --formato texto "$@"
    lacks "no cumplen"
    between ${#lines[@]} 20 60
    matches 'MiB|KiB|[(]B[)]|µs|fallos|bytes por elemento'
}

@test "every lab asks about what it measures, rewards no guess, has every figure checked, and draws as SVG, PNG and text" {
    need xmllint
    for ranges in "$ROOT"/expected/lab*.txt; do
        lab=$(basename "$ranges" .txt)
        asks_what_it_measures "$lab"
        # A lab that this machine may be unable to run brings a recorded run.
        [[ ! -f $ROOT/labs/$lab/grabada.txt ]] || cp "$ROOT/labs/$lab/grabada.txt" "entregas/s1-$lab.txt"
        rewards_no_guess "$lab" "entregas/s1-$lab.txt"
        checks_every_figure "$lab" "entregas/s1-$lab.txt"
        [[ ! -f $ROOT/labs/$lab/grafica.gp ]] || draws "$lab" "entregas/s1-$lab.txt"
    done
}
