#!/usr/bin/env bats
# What holds for every challenge. Each one's second solution and ways out are in retoNN.bats.
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

S=$ROOT/scripts
challenges() { basename -a -s .txt "$ROOT"/expected/reto*.txt; }

@test "retos: as shipped, each misses every budget, and is not told the moral" {
    for reto in $(challenges); do
        "$S/nuevo.sh" "$reto"
        same "$(find "trabajo/$reto" -name 'juez*')" ""
        run -1 "$S/comprobar.sh" "trabajo/$reto"
        same "$reto $(grep '^BIEN' <<<"$output" | grep -v 'comprobaci.* más')" "$reto "
        lacks superado
    done
}

@test "retos: each solution passes, has every figure checked, and earns the moral" {
    for reto in $(challenges); do
        run -0 "$S/comprobar.sh" "$ROOT/expected/soluciones/$reto"
        has " 0 mal, 0 faltan"
        has "Reto superado."
    done
}

@test "retos: a program that does nothing fails" {
    for reto in $(challenges); do
        attempt "$reto" "$ROOT/labs/$reto" d
        find "trabajo/$reto" -name '*.c' -exec sh -c 'echo "int main(void) { return 0; }" >"$1"' sh {} \;
        run -1 "$S/comprobar.sh" "trabajo/$reto"
        matches '^(MAL|FALTA)'
    done
}
