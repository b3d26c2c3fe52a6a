#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

@test "entorno: --requiere tries the kernel, and only the tools that it names" {
    fake valgrind "touch '$PWD/started'"
    PATH=$BATS_TEST_TMPDIR/bin:$PATH run -0 "$ROOT/scripts/entorno.sh" --requiere 'smaps,lua54 magia lua54'
    has smaps=1
    same "$(grep -oE '^  (valgrind|gnuplot|time|procps|lua[0-9]*|limite)=' <<<"$output")" "  lua54="
    [[ ! -e started ]]
    run -2 "$ROOT/scripts/entorno.sh" --requiere
}

# limited SETTING STATUS LAB: the live check under that setting. It must name it, and blame nobody.
limited() {
    run "-$2" bash -c "$1"'; "$@"' bash "$ROOT/scripts/comprobar.sh" "$3"
    has " 0 mal, 0 faltan"
    matches "^OMITIDA.*$(grep -oE 'ulimit -.|TMPDIR' <<<"$1")"
}

@test "limits: what a limit cuts short is omitted, and the limit is named" {
    limited 'ulimit -f 4096' 0 lab02
    has "BIEN    escrita > privada.Rss"
    limited 'export TMPDIR=/no/such/folder' 77 lab16
    limited 'ulimit -d 4194304' 0 lab18
    limited 'ulimit -v 100000' 77 lab04
    limited 'ulimit -v 65536' 0 lab07 # it stops in a phase that still owed a sentence
}

# bats test_tags=slow
@test "limits: threads that do not fit are omitted" {
    limited 'ulimit -v 524288' 0 lab05
    limited 'ulimit -d 70000' 0 lab05
    limited 'ulimit -s 65536 -d 1000000' 0 lab05
}

@test "limits: a wrong figure is still MAL, and with room to spare so is a crash" {
    ulimit -Sv 150000
    wrong lab07/fases_memoria.c 's/bytes, MADV_DONTNEED/bytes, MADV_NORMAL/' 'contenido descartado'
    ulimit -Sv 1000000
    wrong lab07/fases_memoria.c 's/return fin\(\)/return 1/' 'ejecución'
}

@test "limits: too little to measure anything is refused by name" {
    for setting in '-s 128' '-n 20' '-v 50000' '-t 9'; do
        run -2 bash -c "ulimit $setting"'; "$@"' bash "$ROOT/scripts/comprobar.sh" lab07
        has "«ulimit $setting»"
    done
}

# unjudged SETTING retoNN: its solution gets no verdict and no submission, and the setting is named.
unjudged() {
    attempt "$2" "$ROOT/expected/soluciones/$2"
    for script in comprobar.sh 'practica.sh --alumno ana'; do
        run -2 bash -c "$1; \"\$0\"/$script trabajo/$2" "$ROOT/scripts" <<<$'a\nb\nc\n'
        has "no se puede juzgar trabajo/$2"
        has "$(grep -oE 'ulimit -.|TMPDIR' <<<"$1")"
        lacks MAL
    done
    same "$(ls -A entregas)" ""
}

# bats test_tags=slow
@test "limits: a challenge whose judge or program is stopped is not judged" {
    unjudged 'ulimit -v 131072' reto08
    unjudged 'ulimit -d 70000' reto07
    unjudged 'export TMPDIR=/no/such/folder' reto05
}

# bats test_tags=slow
@test "limits: they excuse nothing in a challenge, be it a missed budget or a result that was never checked" {
    run -1 bash -c 'ulimit -v 250000; "$0" reto06' "$ROOT/scripts/comprobar.sh"
    matches '^MAL .*ΔRSS'
    cc -O2 -o solved "$ROOT"/expected/soluciones/reto07/*.c
    "$ROOT/reto07/juez" solved | sed '/^FASE: tras la segunda/,$d' >saved
    run -1 bash -c 'ulimit -v 131072; "$0" reto07 saved' "$ROOT/scripts/comprobar.sh"
}

@test "limits: a lab that cannot print a line is not handed in" {
    TMPDIR=/no/such/folder run -2 "$ROOT/scripts/practica.sh" --alumno ana lab16 <<<$'1\n1\n1\n1'
    has "TMPDIR deja 0"
    same "$(ls -A entregas)" ""
}
