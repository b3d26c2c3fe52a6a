#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

S=$ROOT/scripts
export CFLAGS=-O0

# bats test_tags=slow
@test "nuevo: every script takes a copy, and measures the student's edit" {
    "$S/nuevo.sh" lab07
    sed -i 's/cifra mib = 64/cifra mib = 6/' trabajo/lab07/fases_memoria.c
    run -0 "$S/comprobar.sh" trabajo/lab07/
    has "ΔVmSize = 6144 KiB"
    run -0 "$S/tiempo.sh" trabajo/lab07
    has "región: 6291456 bytes"
    run -0 "$S/massif.sh" trabajo/lab07
    has "región: 6291456 bytes"
    run -0 "$S/graficar.sh" trabajo/lab07
    has "Reservar no ocupa RAM" "$(<resultados/lab07.svg)"
    "$S/informe.sh" trabajo/lab07
    has "ΔVmSize = 6144 KiB" "$(<resultados/informe.html)"
    run -0 env -C trabajo/lab07 "$S/comprobar.sh" .
    run -0 env -C trabajo "$S/comprobar.sh" lab07
    has "ΔVmSize = 6144 KiB"
    run -0 "$S/comprobar.sh" lab07
    has "el tuyo es trabajo/lab07"

    echo 'int broken(void) { return missing; }' >>trabajo/lab07/fases_memoria.c
    for script in comprobar graficar tiempo massif; do
        run -2 "$S/$script.sh" trabajo/lab07
        matches "fases_memoria.c:[0-9]+:.*missing"
        has "trabajo/lab07 no compila"
    done
}

# bats test_tags=slow
@test "nuevo: a lab's medir.sh runs the copy, with the lab's own flags" {
    "$S/nuevo.sh" lab12
    sed -i 's/return fin()/return fin() + 3/' trabajo/lab12/simulador.c
    run -1 "$S/comprobar.sh" trabajo/lab12
    has "terminó con estado 3"
    "$S/nuevo.sh" lab10
    has "-O0 -g -fno-lto" "$(<trabajo/lab10/Makefile)"
}

# bats test_tags=slow
@test "nuevo: the template builds by hand from a kit with an odd path, and takes its own ranges and plot" {
    copy_kit
    mv "$KIT" "$KIT #1 \$x"
    S="$KIT #1 \$x/scripts"
    "$S/nuevo.sh" año-2
    make -s -C trabajo/año-2
    run -0 trabajo/año-2/año-2
    has "FASE: bloque escrito"

    run -2 "$S/comprobar.sh" trabajo/año-2
    has rangos.txt
    run -0 "$S/graficar.sh" trabajo/año-2
    for text in VmSize Rss MiB liberado; do has "$text" "$(<resultados/año-2.svg)"; done

    printf '\xef\xbb\xbfBloque escrito | ΔRss | 15000 | 17000 | | Dieciséis.\r\n' >trabajo/año-2/rangos.txt
    run -0 "$S/comprobar.sh" trabajo/año-2
    sed -i 's/16 \* MIB/8 * MIB/' trabajo/año-2/año-2.c
    run -1 "$S/comprobar.sh" trabajo/año-2
    has Dieciséis
    printf '# datos d: * | Rss\nset title "La mía"\nplot "d.tsv" using 0:3\n' >trabajo/año-2/grafica.gp
    run -0 "$S/graficar.sh" --formato texto trabajo/año-2
    has "La mía"
}

@test "nuevo: never overwrites, and names a bad name" {
    "$S/nuevo.sh" mine
    echo precious >trabajo/mine/mine.c
    run -2 "$S/nuevo.sh" mine
    has "ya existe"
    same "$(<trabajo/mine/mine.c)" precious
    for name in lab99 Lab07 reto3; do
        run -2 "$S/nuevo.sh" $name
        has "hay: lab01"
    done
    for name in ../up 'two words' '$(touch pwned)' '' clean; do
        run -2 "$S/nuevo.sh" "$name"
        has "no vale como nombre"
    done
    same "$(ls -A trabajo)" mine
    run -2 "$S/comprobar.sh" trabajo/lab07
    matches "trabajo/lab07.*nuevo.sh"
}

@test "nuevo: the command that it suggests runs from where the student is" {
    for name in lab07 mine; do
        run -0 "$S/nuevo.sh" $name
        run -0 sh -c "${lines[-1]#*: }"
    done
}

@test "graficar: any output gets a general plot of what changes most, in one unit" {
    {
        for i in $(seq 40); do
            printf 'FASE: paso %d\n  a=1 KiB; b=2 KiB; c=3 KiB; d=4 KiB; e=5 KiB; quieta=0 KiB; n=%d\n' "$i" $((i * 9999))
            printf '  `touch pwned` <x>: crece=%d bytes\n' $((i << 20))
        done
    } >saved
    run -0 "$S/graficar.sh" saved
    xmllint --noout resultados/salida.svg
    run -0 "$S/graficar.sh" --formato texto - <saved
    has crece
    has MiB
    matches ' (40|50) \+'
    lacks quieta
    same "$(find . -name pwned)" ""
    run -0 "$S/graficar.sh" --formato texto - <<<'fallos=7'
    has fallos
    run -2 "$S/graficar.sh" - <<<'only words'
}

@test "nuevo: every lab can be copied, even one with «main (» in a comment" {
    for lab in "$ROOT"/labs/lab*/; do "$S/nuevo.sh" "$(basename "$lab")"; done
    has "PROGRAMA = leer_massif" "$(<trabajo/lab11/Makefile)"
}

# says N: a program whose only figure is x=N.
says() { printf '#include <stdio.h>\nint main(void) { printf("FASE: f\\nx=%%d\\nFIN\\n", %s); }\n' "$1"; }

@test "a folder is judged by its present sources, whatever their dates" {
    mkdir mine
    echo 'f | x | 1 | = | | r' >mine/rangos.txt
    printf 'PROGRAMA = p\n$(PROGRAMA): $(wildcard *.c *.h) Makefile\n\tcc -o $@ ./*.c\n' >mine/Makefile
    backdate() { says "$1" >mine/p.c && touch -d yesterday mine/p.c; }
    says 2 >mine/p.c
    make -s -C mine
    backdate 1
    run -0 "$S/comprobar.sh" mine

    # The kit has seen these very sources, but the program is no longer the one that it built.
    says 2 >mine/p.c
    make -s -B -C mine
    backdate 1
    run -0 "$S/comprobar.sh" mine
    backdate 2
    run -1 "$S/comprobar.sh" mine
    has "x = 2"
}

# bats test_tags=slow
@test "a copy is rebuilt when what it uses of the kit changes, by make and by the scripts" {
    copy_kit
    mkdir "$KIT/scripts/instrumentos/usado" "$KIT/labs/lab42"
    echo 'TOOL_LABS += lab42' >"$KIT/labs/lab42/lab.mk"
    echo 'int figure(void);' >"$KIT/scripts/instrumentos/usado/usado.h"
    echo 'int figure(void) { return 1; }' >"$KIT/scripts/instrumentos/usado/usado.c"
    { echo '#include "instrumentos/usado/usado.h"' && echo '#include "cifra.h"' && says 'figure() + EXTRA'; } >"$KIT/labs/lab42/p.c"
    echo '#define EXTRA 0' >>"$KIT/common/cifra.h"
    "$KIT/scripts/nuevo.sh" lab42
    made() { make -s -C trabajo/lab42 && value x "$(trabajo/lab42/p)"; }
    same "$(made)" 1
    edit common/cifra.h 's/EXTRA 0/EXTRA 10/'
    same "$(made)" 11
    edit scripts/instrumentos/usado/usado.c 's/return 1/return 2/'
    same "$(made)" 12
    built() { value x "$("$KIT/.build/anfitrion/nucleo" "$KIT" ejecutar trabajo/lab42)"; }
    same "$(built)" 12
    edit scripts/instrumentos/usado/usado.c 's/return 2/return 3/'
    same "$(built)" 13

    # A release's Makefile knew nothing of common/.
    { echo '#include "cifra.h"' && says EXTRA; } >trabajo/lab42/p.c
    printf '$(PROGRAMA): p.c\n\tcc -o $@ p.c -I"$$MEMLAB/common"\n' >trabajo/lab42/Makefile
    same "$(built)" 10
    edit common/cifra.h 's/EXTRA 10/EXTRA 20/'
    same "$(built)" 20
}

# bats test_tags=slow
@test "a lab that does not compile fails alone" {
    edit labs/lab06/picos.c '$a int broken(void) { return missing; }'
    touch "$KIT/scripts/nucleo/ordenes/main.c"
    run -1 "$KIT/scripts/comprobar.sh" lab06
    same "$(grep -c 'lab06 no compila' <<<"$output")" 1
    has FALTA
    "$KIT/scripts/informe.sh" lab06 lab07
    run cat resultados/informe.html
    matches "picos.c:[0-9]+:.*missing"
    matches 'href="#lab07".*class="BIEN"'
}

@test "a release's copy that uses a lost instrument is told what to do, and keeps its edits" {
    mkdir lab13
    { echo '#include "instrumentos/gone/gone.h"' && says 1; } | tee before >lab13/p.c
    printf '$(PROGRAMA): p.c\n\tcc -o $@ p.c\n' >lab13/Makefile
    run -2 "$S/graficar.sh" ./lab13
    lacks nuevo.sh
    sed -i 's,p\.c$,p.c $(KIT:=/*.c),' lab13/Makefile
    run -2 "$S/graficar.sh" ./lab13
    matches "lab13 no compila.*nuevo.sh"
    cmp before lab13/p.c
}

@test "a folder with no program, or with two, is named" {
    mkdir mine
    echo 'int x;' >mine/a.c
    run -2 "$S/graficar.sh" mine
    matches "mine: .* main"
    says 1 | tee mine/{a,b}.c
    run -2 "$S/graficar.sh" mine
    has "a.c y b.c"
}
