#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

table() { "$ROOT/scripts/tabla.sh" "$@"; }

SAMPLE='página: 4096
FASE: año
  Rss=5000000000 KiB; Pss=NA; causa="sin permiso"
  región: nombre="=a; b=2 \"c\" \\ \x1b"
FASE: dos
  Rss=8 KiB (+1); Pss=1.50 KiB
FIN'

@test "tabla: columns line up, and NA keeps its cause" {
    run -0 table <<<"$SAMPLE"
    has 'fase         Rss   Pss
             KiB   KiB
año   5000000000    NA
dos            8  1.50'
    has "Pss=NA: sin permiso"
}

@test "tabla: CSV keeps NA, computes deltas and defuses formulas" {
    run -0 table --csv <<<"$SAMPLE"
    has 'año,,Pss,NA,,,sin permiso'
    has 'dos,,Rss,8,KiB,-4999999992,'
    has 'dos,,Pss,1.50,KiB,NA,'
    has "año,región,nombre,\"'=a; b=2 \"\"c\"\""
}

@test "tabla: JSON is valid, with null for NA and text restored" {
    need jq
    run -0 table --json <<<"$SAMPLE"
    same "$(jq -c '[.parametros["página"], .completa, .medidas[].valor]' <<<"$output")" \
        '[4096,true,5000000000,null,"=a; b=2 \"c\" \\ \u001b",8,1.5]'
}

@test "tabla: prose is not a measurement" {
    run -0 table --csv <<<$'Tres lotes completados; suma=696\nuse --time-unit=B\nsi x=1 entonces y\nBase del mapeo: 0x7f'
    same "$(tail -n +2 <<<"$output")" ',,suma,696,,,'
}

@test "tabla: a repeated key, no measurements and a huge line are errors" {
    run -2 table <<<$'FASE: f\na: x=1\nb: x=1\na: x=2'
    has "línea 4: «a.x» sale dos veces"
    run -2 table </dev/null
    has "no contiene ninguna medida"
    run -2 table < <(head -c 5000000 /dev/zero | tr '\0' x)
    has "límite de 256 KiB"
}

# bats test_tags=slow
@test "tabla: seeded texts survive the trip to JSON" {
    need jq
    RANDOM=11
    pieces=('; ' ': ' '=' '"' "\\" 'ñ' '&' 'x=1' ' ' '%s' 'FASE: ' 'causa=')
    for ((i = 0; i < 200; i++)); do
        text=''
        for ((j = RANDOM % 8; j > 0; j--)); do text+=${pieces[RANDOM % ${#pieces[@]}]}; done
        printf '%s\n%s\n' "$text" $i >>wanted
        printf 's %d: t="%s"; n=%03d KiB\n' $i "$(printf %s "$text" | sed 's/["\\]/\\&/g')" $i >>saved
    done
    table --json saved | jq -r '.medidas[].valor' | diff - wanted
}
