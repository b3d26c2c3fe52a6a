#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

plot() { "$ROOT/scripts/graficar.sh" "$@"; }

@test "graficar: every recipe draws as SVG, PNG and text" {
    need xmllint
    for recipe in "$ROOT"/labs/*/grafica.gp; do
        lab=$(basename "$(dirname "$recipe")")
        bash -c '. "$0/scripts/lib/labs.sh"; ejecutar_lab "$1"' "$ROOT" "$lab" >saved
        for format in svg png; do plot --formato $format "$lab" saved; done
        xmllint --noout "resultados/$lab.svg"
        has PNG "$(head -c4 "resultados/$lab.png")"
        run -0 plot --formato texto "$lab" saved
        between ${#lines[@]} 20 60
        matches 'MiB|KiB|µs|bytes por elemento|miles'
    done
}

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
