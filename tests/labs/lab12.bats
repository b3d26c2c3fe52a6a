#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab12/simulador

@test "lab12: the course's cases" {
    run -0 "$LAB"
    matches '^proceso: virtual=130 MiB; RSS=30 MiB; PSS=20 MiB; USS=10 MiB; Swap=0 MiB$'
    has "suma: virtual=260 MiB; RSS=60 MiB; PSS=40 MiB"
    has "distinta=40 MiB"
    run -0 "$LAB" --procesos 3 --swap 5 --reserva 0
    has "proceso: virtual=35 MiB; RSS=30 MiB; PSS=16.67 MiB; USS=10 MiB; Swap=5 MiB"
    "$ROOT/scripts/comprobar.sh" lab12 - <<<"$output"
}

@test "lab12: refuses zero processes, negative sizes and overflow" {
    run -1 "$LAB" --procesos 0
    has "--procesos debe ser"
    run -1 "$LAB" --swap -1
    has "--swap debe ser"
    run -1 "$LAB" --procesos 1000000000000 --privada 1000000000000
    has desbordamiento
}

@test "lab12: agrees with lab 03's real processes on seeded parameters" {
    counts_pages
    RANDOM=3
    for n in 1 2 3 5 7 $((RANDOM % 12 + 1)) $((RANDOM % 12 + 1)) $((RANDOM % 12 + 1)); do
        options=(--procesos "$n" --privada $((RANDOM % 9 + 1)) --comun $((RANDOM % 30 + 1)))
        model=$("$LAB" "${options[@]}") real=$("$ROOT/lab03/compartir" "${options[@]}")
        "$ROOT/scripts/comprobar.sh" lab03 - <<<"$real"
        for key in RSS USS; do same "$(value $key "$real")" $(($(value $key "$model") * 1024)); done
        sum=$(($(value PSS "$(grep suma: <<<"$model")") * 1024))
        between "$(value PSS "$(grep suma: <<<"$real")")" $((sum - n)) $sum
        between "$(value PSS "$real")" $((sum / n - 1)) $((sum / n))
    done
}

@test "lab12: starts no real process for an empty or a large region" {
    for regions in "--privada 0" "--comun 0" "--privada 62 --comun 17" "--comun 1099511627776"; do
        # shellcheck disable=SC2086 # several words
        run -0 bash "$ROOT/labs/lab12/medir.sh" $regions
        same "$(grep -c 'medido: RSS=NA.*no se miden' <<<"$output")" 4
    done
    "$ROOT/scripts/comprobar.sh" lab12 - <<<"$output"
}

# bats test_tags=slow
@test "lab12 wrong: swap counts as resident" {
    wrong lab12/simulador.c 's/rss = privada \+ comun/& + swap/' 'con --procesos 1'
}

@test "lab12 wrong: PSS shares the private memory too" {
    wrong lab12/simulador.c 's/= privada \* n \+ comun/= privada + comun/' 'proceso.PSS'
}

# bats test_tags=slow
@test "lab12 wrong: the reservation counts as resident" {
    wrong lab12/simulador.c 's/rss = privada \+ comun/& + reserva/' 'proceso.RSS'
}
