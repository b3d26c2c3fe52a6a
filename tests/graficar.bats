#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

plot() { "$ROOT/scripts/graficar.sh" "$@"; }

@test "graficar: lab07 shows its series and its measured faults" {
    run -0 plot lab07
    same "$output" resultados/lab07.svg
    for text in VmSize maxrss "(MiB)" ">$((32 * 1024 * 1024 / PAGE))<"; do has "$text" "$(<"$output")"; done
}

@test "graficar: names stay text, and NA is a gap" {
    printf 'FASE: `touch %s/x` a_b\nRss=5 KiB; minflt=1\nFASE: "b\\\nRss=NA; minflt=NA\nFASE: c\nRss=9 KiB; minflt=2\n' "$PWD" >saved
    plot lab07 saved
    [[ ! -e x ]]
    has a_b "$(<resultados/lab07.svg)"
    lacks NaN "$(<resultados/lab07.svg)"
}

@test "graficar: an earlier plot is kept, and a failure leaves it alone" {
    mkdir resultados
    echo mine >resultados/lab07.svg
    run -2 plot lab07 /dev/null
    has "no tiene las medidas"
    same "$(<resultados/lab07.svg)" mine
    run -0 plot lab07
    has "queda como resultados/lab07.svg.anterior"
    same "$(<resultados/lab07.svg.anterior)" mine
}

@test "graficar: names a bad format and a missing gnuplot" {
    run -2 plot --formato pdf lab07
    has "svg, png o texto"
    PATH=$(path_without 'gnuplot*') run -2 plot lab07
    has "falta gnuplot"
}

@test "graficar: warns of another lab's output, and of a cut one" {
    "$ROOT/lab07/fases_memoria" --mib 1 >saved
    run -0 plot lab05 saved
    has "no parece una salida de lab05"
    run -0 plot lab07 - < <(head -n 30 saved)
    has "está cortada"
}

@test "graficar: no name, however long or odd, breaks gnuplot or the SVG" {
    need xmllint
    long=$(printf '%0240000d' 7)
    printf 'p%s: 1; n: %s\n' "${long:0:9000}" "${long:0:9000}9${long:0:400}" >saved
    for name in $'a\xef\xbf\xbfb' $'\xef\xbf\xbe' "$long" "$(tr 0 ' ' <<<"${long:0:9000}" | sed 's/ / x/g')"; do
        printf 'FASE: %s\nRss=5 KiB; minflt=1\n' "$name"
    done >>saved
    plot lab07 saved
    xmllint --noout resultados/lab07.svg
    has 'a?b' "$(<resultados/lab07.svg)"
    plot --formato texto lab07 saved
}

@test "graficar: a size in another unit, or inside a submission, draws the same" {
    "$ROOT/lab07/fases_memoria" --mib 8 | sed -E 's/VmSize=[0-9]+/VmSize=16384/' >saved
    run -0 --separate-stderr plot --formato texto lab07 saved
    same "$(sed 's/VmSize=16384 KiB/VmSize=16 MiB/' saved | plot --formato texto lab07 - 2>/dev/null)" "$output"
    sample=$ROOT/tests/fixtures/format-1/ana-lab07.txt
    run -0 plot --formato texto lab07 "$sample"
    same "$(sed '1,/^== salida/d' "$sample" | plot --formato texto lab07 -)" "$output"
}

@test "graficar: output that fails its ranges gets a neutral title and a warning" {
    "$ROOT/lab07/fases_memoria" --mib 1 >saved
    run -0 plot --formato texto lab07 saved
    has "Reservar no ocupa RAM"
    for damage in 's/Rss=0 KiB/Rss=1024 KiB/' '/región: [mp]/d'; do
        run -0 plot --formato texto lab07 - < <(sed "$damage" saved)
        has "graficar.sh: la salida no cumple los rangos de lab07"
        has "Medidas que no cumplen sus rangos"
        lacks "Reservar no ocupa RAM"
    done
}
