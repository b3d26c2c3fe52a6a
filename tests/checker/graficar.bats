#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

plot() { "$ROOT/scripts/graficar.sh" "$@"; }

@test "graficar: lab07 shows its series and its measured faults" {
    counts_pages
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
    counts_pages
    "$ROOT/lab07/fases_memoria" --mib 8 | sed -E 's/VmSize=[0-9]+/VmSize=16384/' >saved
    run -0 --separate-stderr plot --formato texto lab07 saved
    same "$(sed 's/VmSize=16384 KiB/VmSize=16 MiB/' saved | plot --formato texto lab07 - 2>/dev/null)" "$output"
    sample=$ROOT/tests/fixtures/format-1/ana-lab07.txt
    run -0 plot --formato texto lab07 "$sample"
    same "$(sed '1,/^== salida/d' "$sample" | plot --formato texto lab07 -)" "$output"
}

@test "graficar: output that fails its ranges gets a neutral title and a warning" {
    save 1
    run -0 plot --formato texto lab07 saved
    has "Reservar no ocupa RAM"
    for damage in 's/Rss=0 KiB/Rss=1024 KiB/' '/región: [mp]/d'; do
        run -0 plot --formato texto lab07 - < <(sed "$damage" saved)
        has "graficar.sh: la salida no cumple los rangos de lab07"
        has "Medidas que no cumplen sus rangos"
        lacks "Reservar no ocupa RAM"
    done
}

RELEASED=$ROOT/tests/fixtures/release-1/outputs

# Prints "legend|r,g,b" for each series of an SVG that has a legend.
series_colours() {
    awk '/id="gnuplot_plot_/ { name = ""; open = 1 }
         open && name == "" && /text-anchor="start"/ { getline name; gsub(/<[^>]*>|\t/, "", name) }
         open && name != "" && match($0, /rgb\([0-9, ]+\)/) {
             colour = substr($0, RSTART + 4, RLENGTH - 5); gsub(/ /, "", colour); print name "|" colour; open = 0 }' "$@"
}

# bats test_tags=slow
@test "graficar: a quantity has the same colour in every plot, and no other has it" {
    for n in 01 03 05 06 07 08 09 12; do plot "lab$n" "$RELEASED/lab$n.txt"; done
    plot "$RELEASED/lab07.txt"
    series_colours resultados/*.svg >colours
    for quantity in 'rss|residente' 'vmsize|páginas' pss uss vivos 'heap|asignador'; do
        grep -iwE "$quantity" colours | cut -d'|' -f2 >own
        between "$(wc -l <own)" 2 20
        same "$quantity: $(sort -u own | wc -l)" "$quantity: 1"
        same "$(grep -F "|$(head -n 1 own)" colours | grep -viwE "$quantity")" ""
    done
}

@test "graficar: recipes take their colours from the style, where none is repeated" {
    cd "$ROOT"
    same "$(grep -nE 'linecolor|linetype [0-9]' labs/*/grafica.gp scripts/graficas/{general,massif,memoria}.gp)" ""
    same "$(grep '^[^#]*set linetype' scripts/graficas/estilo.gp | grep -oE '#[0-9A-F]{6}' | sort | uniq -d)" ""
}

@test "graficar: each plot states its lab's figures, in one unit" {
    run -0 plot --formato texto lab03 "$RELEASED/lab03.txt"
    matches 'suman 60 MiB.* PSS: 40 MiB'
    run -0 plot --formato texto lab04 "$RELEASED/lab04.txt"
    has "smaps: de 162 a 910 µs"
    run -0 plot --formato texto lab10 "$RELEASED/lab10.txt"
    for text in "hay 896 KiB" "heap (KiB)" "(KiB pedidos"; do has "$text"; done
    lacks "Massif marcó"
    run -0 plot --formato texto lab11 "$RELEASED/lab11.txt"
    for text in "hay 90000 B" "heap (B)" "(B pedidos" "Massif marcó este: 80000 B"; do has "$text"; done
    run -0 plot --formato texto lab14 "$RELEASED/lab14.txt"
    has 26783
    run -0 plot --formato texto lab07 "$RELEASED/lab07.txt"
    matches ' escrita +escrita '
}

@test "graficar: a bar that stands alone may be NA" {
    for pair in 02:RssAnon 04:coste 06:VmHWM 06:maxrss 14:simple; do
        sed -E "s/ ${pair#*:}=[^;]*/ ${pair#*:}=NA/" "$RELEASED/lab${pair%:*}.txt" >saved
        run -0 plot --formato texto "lab${pair%:*}" saved
        lacks NaN
    done
}

@test "options: --name=value works, in any place, and each mistake is named" {
    echo fallos=7 | tee saved ./--saved
    for arguments in "--formato=texto saved" "saved --formato texto --formato=texto" "--formato texto -- --saved"; do
        read -ra words <<<"$arguments"
        POSIXLY_CORRECT=1 run -0 "$ROOT/scripts/graficar.sh" "${words[@]}"
        has fallos
    done
    refuses() {
        run -2 "$ROOT/scripts/$2.sh" "${@:3}"
        has "$2.sh: $1"
    }
    refuses "a --formato le falta su valor" graficar saved --formato
    refuses "a --formato le falta su valor" graficar --formato= saved
    refuses "a --lab le falta su valor" calificar --lab --lista x .
    refuses "--lab está dos veces, con «lab07» y con «lab10»" calificar --lab lab07 --lab=lab10 .
    refuses "--alumno está dos veces" practica --alumno ana --alumno eva lab07
    refuses "--tap no lleva ningún valor" comprobar --tap=1 lab07
    refuses "no entiendo «--form»" graficar --form texto saved
    refuses "no entiendo «-csv»" tabla -csv saved
    refuses "no entiendo «--csv»" informe --csv
}
