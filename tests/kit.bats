#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

@test "every program and script answers -h, --help and --ayuda" {
    for program in "$ROOT"/lab[0-9][0-9]/* "$ROOT"/scripts/*.sh; do
        for flag in -h --help --ayuda; do
            run -0 "$program" $flag
            has "Uso: ${program##*/}"
        done
    done
}

@test "scripts agree under es_ES, either awk, an ordinary user and a path with spaces" {
    "$ROOT/lab07/fases_memoria" --mib 3 >"my output"
    everything='"$0/comprobar.sh" lab07 "my output"; "$0/graficar.sh" --formato texto lab07 "my output"
        for format in "" --csv --json; do "$0/tabla.sh" $format "my output"; done
        "$0/comprobar.sh" lab07; "$0/tiempo.sh" -- true | sed "s/[0-9][0-9]*/N/g"'
    run -0 bash -ec "$everything" "$ROOT/scripts"
    plain=$output
    copy_kit
    use_spanish
    for awk in mawk gawk; do
        use_awk $awk
        run -0 as_user bash -ec "$everything" "$KIT/scripts"
        same "$output" "$plain"
    done
}

@test "entorno: reports what works, not what exists" {
    run -0 "$ROOT/scripts/entorno.sh"
    has "página: $PAGE"
    has "smaps=1"
    same "${lines[-1]}" FIN
    fake valgrind 'exit 1'
    PATH=$BATS_TEST_TMPDIR/bin:$PATH run -0 "$ROOT/scripts/entorno.sh"
    has 'valgrind=0; causa='
    grep -qF '[always]' /sys/kernel/mm/transparent_hugepage/enabled && return
    run -0 kernel_lacks thp "$ROOT/lab00/entorno"
    has 'thp=0; causa='
}

@test "entorno: a broken /proc reader cannot excuse the labs" {
    edit common/smaps.c 's/\[RSS\] = "Rss"/[RSS] = "Size"/'
    run -1 "$KIT/scripts/comprobar.sh" lab07
    lacks OMITIDA
}

@test "make: tracks headers, honours flags and cleans only what it built" {
    copy_kit
    make -q -C "$KIT" lab07
    touch "$KIT/common/foto.h"
    run -0 make -n -C "$KIT" lab07 CC=mycc CPPFLAGS=-DMINE CFLAGS=-O1 LDFLAGS=-Lmine
    matches '^mycc .*-DMINE -O1 .*fases_memoria.c'
    matches '^mycc .*-Lmine .*lab07/fases_memoria'
    echo mine >"$KIT/lab07/notes"
    make -s -C "$KIT" clean
    same "$(ls "$KIT/lab07")" notes
    run -0 make -s -C "$KIT" help
    has "make check"
}
