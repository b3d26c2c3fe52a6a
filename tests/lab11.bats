#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

LAB=$ROOT/lab11/leer_massif
EXAMPLE=$ROOT/labs/lab11/ejemplo.massif

# generate SEED SNAPSHOTS WIDTH DEPTH
generate() { awk -v seed="$1" -v snapshots="$2" -v width="$3" -v depth="$4" -v facts=facts -f "$ROOT/tests/support/profile.awk"; }

@test "lab11: the curve is ms_print's table" {
    need ms_print
    generate 1 20 5 3 >generated
    for profile in "$EXAMPLE" generated; do
        run -0 "$LAB" "$profile"
        same "$(sed -nE 's/^  instantánea ([0-9]+): tiempo=([0-9]+) .*; heap=([0-9]+) B; extra=([0-9]+) B; pilas=([0-9]+).*/\1 \2 \3 \4 \5/p' <<<"$output")" \
            "$(ms_print "$profile" | tr -d , | awk 'NF == 6 && /^[ 0-9]+$/ { print $1, $2, $4, $5, $6 }')"
    done
}

@test "lab11: finds the largest snapshot and owner of seeded profiles, past 2^32" {
    for seed in {1..30}; do
        generate "$seed" 12 8 4 >profile
        run -0 "$LAB" profile
        peak=$(phase pico)
        same "$(value instantánea "$peak") $(value heap "$peak") $(value bytes "$peak")" "$(<facts)"
        has "no marcó ningún pico"
    done
}

@test "lab11: says when Massif marked another snapshot, and whose the paths are" {
    run -0 "$ROOT/scripts/comprobar.sh" lab11
    run -0 "$LAB" "$EXAMPLE"
    has "marcada=13" "$(phase pico)"
    has "caminos_de=13; la mayor no trae árbol" "$(phase pico)"
    has $'en "nueva_ficha (agenda.c:2)"\n    desde "importar (agenda.c:5)"'
}

@test "lab11: a cut inside a line, a snapshot or a tree names its line" {
    RANDOM=5
    for _ in {1..150}; do
        head -c $((RANDOM % $(wc -c <"$EXAMPLE"))) "$EXAMPLE" >profile
        # A profile has no trailer: cut between two snapshots, it is a shorter valid one.
        [[ $(grep -v '^#' profile | tail -n1) != @(heap_tree=empty|*'main (agenda.c:10)') ]] || continue
        run -1 "$LAB" profile
        matches 'línea [0-9]+'
    done
}

@test "lab11: foreign, missing and too deep files are named" {
    run -1 "$LAB" "$LAB"
    has "línea 1: no es un perfil de Massif"
    run -1 "$LAB" - < <(tr '\n' '\r' <"$EXAMPLE")
    has "no CR"
    run -1 "$LAB" absent
    has "absent: el archivo no existe"
    generate 1 1 1 1000 | "$LAB" - >/dev/null
    run -1 "$LAB" - < <(generate 1 1 1 1001)
    has "línea 1013: se esperaba un árbol de 1000 niveles"
}

@test "lab11: a profile as people save it reads the same" {
    run -0 "$LAB" "$EXAMPLE"
    clean=$output
    for damage in 's/$/\r/' '1s/^/\xef\xbb\xbf/' G 's/$/  /' '1i $ cat massif.out.1' 's/^mem_heap_B/MEM_HEAP_B/'; do
        run -0 "$LAB" - < <(sed "$damage" "$EXAMPLE")
        same "$output" "$clean"
    done
}

@test "lab11: odd commands and frames stay text" {
    sed -e 's/^cmd: .*/&\nsecond line; x=1/' -e 's/nueva_ficha (.*/operator=<a::b>(char const*, "q"); y=2 (in \/a (b)\/c.so)/' \
        -e 's/leer_archivo (.*/???/' "$EXAMPLE" >profile
    run -0 "$LAB" profile
    has 'comando="./agenda\x0asecond line; x=1"'
    has 'función="operator=<a::b>(char const*, \"q\"); y=2"'
    has 'función="???"'
    run -0 "$ROOT/scripts/tabla.sh" --csv <<<"$output"
    lacks ,y,
}

@test "lab11 wrong: the last snapshot with a tree taken for the largest" {
    wrong lab11/perfil.c 's/if \(supera\(foto, &perfil->curva\[perfil->mayor\]\)\)/if (foto->marcada)/' 'pico > heap'
}

@test "lab11 wrong: shares of the largest snapshot, not of their own tree" {
    wrong lab11/leer_massif.c 's/100\), perfil->arbol\[0\].bytes/100), perfil->curva[perfil->mayor].heap/' 'pico > dueño 1.parte'
}

@test "lab11 wrong: the first snapshot taken for the last" {
    wrong lab11/leer_massif.c 's/curva\[perfil->n - 1\].heap/curva[0].heap/' 'pico > al final.heap'
}
