#!/usr/bin/env bats
# Challenge 01: lab 07's steps, judged from outside. Building common/ is slow, so variants link its library.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/verdict.bash
. "$BATS_TEST_DIRNAME/../support/verdict.bash"

SHIPPED=$ROOT/labs/reto01 SOLVED=$ROOT/expected/soluciones/reto01

# check STATUS FOLDER SED_SCRIPT
check() {
    attempt reto01 "$2" "$3"
    cc -O2 -I"$ROOT/common" -pthread -o fases trabajo/reto01/fases.c "$ROOT/.build/libcommon.a"
    judge "$1" fases
}

judge() {
    [[ ${turnover_before-} ]] || counts_pages
    "$ROOT/reto01/juez" "$2" --semilla 1 >saved
    run "-$1" "$ROOT/scripts/comprobar.sh" reto01 saved
}

@test "reto01: lab 07 itself passes, and so does a solution with memset and a new mapping in place" {
    judge 0 "$ROOT/lab07/fases_memoria"
    check 0 "$SOLVED" 's/#include <stdio.h>/&\n#include <string.h>/
        s/escribir\((region[^,]*), mitad\)/memset(\1, 7, mitad)/
        s/madvise\(region, bytes, MADV_DONTNEED\) == -1/!region_aislar(mmap(region, bytes, PROT_READ | PROT_WRITE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes)/'
}

@test "reto01: a recording of lab 07 at the right size fails, pauses and all" {
    cat >replay <<END
#!/usr/bin/env bash
yes | "$ROOT/lab07/fases_memoria" "\$@" >recorded
while IFS= read -r -u 3 line; do
    echo "\$line"
    [[ \$line != Pulsa* ]] || read -r
done 3<recorded
END
    chmod +x replay
    judge 1 replay
    has "MAL     reserva inaccesible > ΔVmSize"
    has "no dice de la región lo mismo que el kernel"
}

# bats test_tags=slow
@test "reto01: skipping every step, reading for writing, and discarding late each fail on their row" {
    check 1 "$SHIPPED" 's/^    (falta|region_aislar)\(.*//; s/= MAP_FAILED/= NULL/'
    has "MAL     reserva inaccesible > ΔVmSize = 0"
    check 1 "$SOLVED" 's/inicio\[i\] = 1/(void)inicio[i]/'
    has "MAL     toda la región escrita > región.Rss = 0"
    check 1 "$SOLVED" 's/MADV_DONTNEED/MADV_FREE/'
    fails_only "contenido descartado, mapeo conservado > "{región.Rss,ΔRss} "región desmapeada > ΔRss"
    lacks "de los rangos"
}

# bats test_tags=slow
@test "reto01: half of the pages, but not the first half, fails" {
    check 1 "$SOLVED" 's/escribir\(region, mitad/escribir(region + mitad, mitad/; t; s/region \+ mitad,/region,/'
    fails_only "primera mitad escrita > segunda mitad.presentes"
    check 1 "$SOLVED" 's/escribir\(region, mitad/escribir(region + 65536, mitad/; s/region \+ mitad, mitad/region, bytes/'
    has "MAL     primera mitad escrita > segunda mitad.presentes"
}

# bats test_tags=slow
@test "reto01: the steps already written are BIEN, and the rest fold into one line, which TAP spells out" {
    check 1 "$SOLVED" 's/escribir\(region, mitad\)/fallar("falta")/'
    has 'BIEN    RW sin tocar > región.permisos'
    has 'MAL     final > final = "terminó con estado 1"'
    same "$(grep ^FALTA <<<"$output" | tr -d 0-9)" "FALTA    comprobaciones más: el programa no terminó bien"
    run -1 "$ROOT/scripts/comprobar.sh" --tap reto01 saved
    has 'FALTA reto01: primera mitad escrita > región.Rss = NA: terminó con estado 1'
}

@test "incluye: takes a lab's ranges, and refuses anything else" {
    "$ROOT/scripts/nuevo.sh" mio
    counts_pages
    "$ROOT/lab07/fases_memoria" --mib 2 >saved
    run -0 "$ROOT/scripts/comprobar.sh" lab07 saved
    summary=${lines[-1]}
    printf 'incluye | lab07\r\n' >trabajo/mio/rangos.txt
    run -0 "$ROOT/scripts/comprobar.sh" trabajo/mio saved
    same "${lines[-1]}" "$summary"
    for rows in 'incluye | ../README' 'incluye | reto01' 'incluye |' $'incluye | lab07\nincluye | lab07'; do
        echo "$rows" >trabajo/mio/rangos.txt
        run -2 "$ROOT/scripts/comprobar.sh" trabajo/mio saved
        has "solo se puede incluir un laboratorio"
    done
    echo 'incluye | lab99' >trabajo/mio/rangos.txt
    run -2 "$ROOT/scripts/comprobar.sh" trabajo/mio saved
    has lab99.txt
}
