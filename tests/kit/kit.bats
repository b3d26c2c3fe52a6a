#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

@test "every program and script answers -h, --help and --ayuda" {
    for program in "$ROOT"/lab[0-9][0-9]/* "$ROOT"/scripts/*.sh; do
        for flag in -h --help --ayuda; do
            run -0 "$program" $flag
            has "Uso: ${program##*/}"
        done
    done
}

# bats test_tags=slow
@test "scripts agree under es_ES, either awk, an ordinary user and a path with spaces" {
    counts_pages
    "$ROOT/lab07/fases_memoria" --mib 3 >"my output"
    everything='rm -rf resultados; "$0/comprobar.sh" lab07 "my output"; "$0/graficar.sh" --formato texto lab07 "my output"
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
}

@test "entorno: sees a kernel without huge pages" {
    ! grep -qF '[always]' /sys/kernel/mm/transparent_hugepage/enabled || skip "huge pages arrive here unasked"
    run -0 kernel_lacks thp "$ROOT/lab00/entorno"
    has 'thp=0; causa='
}

# bats test_tags=slow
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

@test "make: prints a short line for each step, and the commands with V=1" {
    copy_kit
    touch "$KIT/labs/lab07/fases_memoria.c"
    run -0 make --no-print-directory -C "$KIT" lab07
    same "$output" $'  compilando labs/lab07/fases_memoria.c\n  enlazando  lab07/fases_memoria'
    touch "$KIT/labs/lab07/fases_memoria.c"
    run -0 make -C "$KIT" lab07 V=1
    has " -std=c17 "
    lacks compilando
}

# bats test_tags=slow
@test "make: checks started together in one checkout all pass" {
    copy_kit
    touch "$KIT"/common/{foto,cifra,salida}.c "$KIT/scripts/nucleo/ordenes/main.c"
    for n in 1 2 3 4; do
        "$KIT/scripts/comprobar.sh" lab07 >"log$n" 2>&1 3>&- &
        started+=($!)
    done
    for check in "${started[@]}"; do wait "$check" || complain "$(cat log?)"; done
}

# bats test_tags=slow
@test "make: the core is built for this machine, whatever builds the labs" {
    copy_kit
    rm "$KIT"/.build/anfitrion/nucleo
    CC=false AR=false CFLAGS=-mno-such-cpu LDFLAGS=-lnone run -0 "$KIT/scripts/tabla.sh" <<<x=1
}

# bats test_tags=slow
@test "a copy that went through Windows works, or says in one line what to do" {
    copy_kit
    find "$KIT"/{scripts,labs,expected,Makefile} -type f ! -name '*.[ch]' -exec sed -i 's/$/\r/' {} +
    for script in "$KIT"/scripts/*.sh "$KIT"/labs/*/medir.sh; do
        for shell in env bash sh; do
            run -2 $shell "$script"
            same "${#lines[@]}" 1
            has "make -C '$KIT' reparar"
        done
    done
    make -s -C "$KIT" reparar
    "$KIT/scripts/graficar.sh" lab11

    find "$KIT"/{scripts,labs} -type f -exec chmod a-x {} +
    rm "$KIT/lab11/leer_massif"
    run -0 make -s -C "$KIT" lab11
    has "make reparar"
    sh "$KIT/scripts/comprobar.sh" lab11
    sh "$KIT/scripts/entorno.sh"
    make -s -C "$KIT" reparar
    "$KIT/labs/lab11/medir.sh"
}

@test "tests: no assertion stands before && or behind !, where bash ignores its failure" {
    masked() { sed -E "s/'[^']*'|\"[^\"]*\"//g" | grep -E '^ *((run|same|has|lacks|matches|between|eventually|advance)\b[^|]*&& [^|]*[^&]|! [^|]*)$'; }
    samples=('has x && has y' '! true' 'has "a && b"')
    same "$(printf '%s\n' "${samples[@]}" | masked | wc -l)" 2
    same "$(sed -E 's/^ *[^ (]+\) //' "$ROOT"/tests/*/*.bats "$ROOT"/tests/support/*.bash | masked)" ""
}
