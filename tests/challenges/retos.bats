#!/usr/bin/env bats
# What holds for every challenge. Each one's second solution and ways out are in retoNN.bats.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

S=$ROOT/scripts
challenges() { basename -a -s .txt "$ROOT"/expected/reto*.txt; }

setup_file() { "$S/entorno.sh" >"$BATS_FILE_TMPDIR/report"; }

# check STATUS FOLDER
check() { run "-$1" "$S/comprobar.sh" --entorno "$BATS_FILE_TMPDIR/report" "$2"; }

# Points S at a kit whose judges leave a copy of what they print in ./saved, so that none has to run twice.
record_the_judges() {
    mkdir kit
    cp -r "$S" kit
    install -D -t kit/.build/anfitrion "$ROOT/.build/anfitrion/nucleo"
    ln -s "$ROOT"/{common,labs,expected,lab00} kit
    ln -s "$ROOT/.build/libcommon.a" kit/.build
    echo '%: ; @:' >kit/Makefile
    for reto in $(challenges); do
        printf '#!/usr/bin/env bash\nset -o pipefail\n%q "$@" | tee %q\n' "$ROOT/$reto/juez" "$PWD/saved" |
            install -D /dev/stdin "kit/$reto/juez"
    done
    S=$PWD/kit/scripts
}

# bats test_tags=slow
@test "retos: each handout's commands run, and leave a copy that misses every budget and is not told the moral" {
    need lua5.4
    ln -s "$S" scripts
    for reto in $(challenges); do
        awk '/^```/ { inside = $0 == "```sh"; next } inside' "$ROOT/labs/$reto/README.md" >commands
        run -0 setsid -w bash -e commands </dev/null # some look at their whole process group
        same "$(find "trabajo/$reto" -name 'juez*')" ""
        check 1 "trabajo/$reto"
        same "$reto $(grep '^BIEN' <<<"$output" | grep -v 'comprobaci.* más')" "$reto "
        lacks superado
    done
}

# solutions_pass retoNN...: each passes, has every figure checked, and earns the moral.
solutions_pass() {
    record_the_judges
    for reto; do
        check 0 "$ROOT/expected/soluciones/$reto"
        has " 0 mal, 0 faltan"
        has "Reto superado."
        run -0 "$ROOT/.build/coverage" "$ROOT" "$reto" saved
    done
}

HEAVY=(reto03 reto04 reto07 reto09)

@test "retos: the solutions that are quick to judge pass" {
    mapfile -t light < <(challenges | grep -vxF "$(printf '%s\n' "${HEAVY[@]}")")
    solutions_pass "${light[@]}"
}

# bats test_tags=slow
@test "retos: so do those that take Valgrind, Lua or a large input" {
    need valgrind
    need lua5.4
    solutions_pass "${HEAVY[@]}"
}

# bats test_tags=slow
@test "retos: a program that does nothing fails" {
    for reto in $(challenges); do
        attempt "$reto" "$ROOT/labs/$reto" d
        find "trabajo/$reto" -name '*.c' -exec sh -c 'echo "int main(void) { return 0; }" >"$1"' sh {} \;
        check 1 "trabajo/$reto"
        matches '^(MAL|FALTA)'
    done
}

# Runs the Nth command that the last check printed.
replay() { run bash -c "$(grep -A1 'Para .*:$' <<<"$output" | grep '^  ' | sed -n "$1p")"; }

@test "retos: a half fix that works on the samples is refused with commands that show why" {
    mkdir "it's here" && cd "it's here"
    attempt reto06 "$ROOT/expected/soluciones/reto06" 's/sizeof \*planta \+ planta/planta/'
    mv trabajo "my work"
    check 1 "my work/reto06"
    refusal=$output
    has "--pista 'my work/reto06'"
    replay 1
    has "munmap: Invalid argument"
    output=$refusal
    replay 2
    same "$(grep -e ^MAL -e --semilla <<<"$output")" "$(grep -e ^MAL -e --semilla <<<"$refusal")"
}

# bats test_tags=slow
@test "retos: the first command of a refusal shows the failure, be it a budget, a late answer or a last status" {
    while IFS='|' read -r mistake shown; do
        attempt reto06 "$ROOT/expected/soluciones/reto06" "$mistake"
        check 1 trabajo/reto06 </dev/null
        replay 1 </dev/null
        matches "$shown"
    done <<'END'
s/munmap\(planta, bytes\)/madvise(planta, bytes, MADV_DONTNEED)/|^MAL .*Δvirtual
s/return EXIT_SUCCESS/return 3/|estado 3
s/fflush\(stdout\) == EOF/0/|^MAL .*se quedó parado
END
}

# bats test_tags=slow
@test "retos: what a refusal leaves is an input, and the solution's answer to it" {
    need valgrind
    need lua5.4
    for reto in reto0{3..9}; do
        check 1 "$reto"
        solved=("$ROOT/expected/soluciones/$reto"/*)
        if [[ ${solved[0]} == *.c ]]; then cc -O2 -o solved "${solved[0]}" && solved=(./solved); else solved=(lua5.4 "${solved[0]}"); fi
        "${solved[@]}" <"resultados/$reto/entrada.txt" | cmp - "resultados/$reto/esperado.txt"
        replay 1
        case $reto in
        reto03) matches "definitely lost in loss record" ;;
        reto04) matches "At t-gmax: [0-9],[0-9]{3},[0-9]{3} bytes" ;;
        *) matches ^MAL ;;
        esac
        same "$reto $status" "$reto $(grep -c -m1 ^MAL <<<"$output")"
    done
    attempt reto08 "$ROOT/expected/soluciones/reto08" 's/visitas\[i\]\+\+/visitas[i] = (unsigned short)(visitas[i] + 1)/'
    check 1 trabajo/reto08
    replay 1
    matches '^> producto 0: 2800[0-9]+ visitas'
}

# bats test_tags=slow
@test "retos: an instructor's judge leaves the run that failed, with the file that it gave the program" {
    copy_kit
    S=$KIT/scripts
    mkdir "$KIT/labs/reto42"
    echo 'int main(int n, char **v) { return execlp("head", "head", "-n", "2", v[1], (char *)0); }' |
        sed '1i #include <unistd.h>' >"$KIT/labs/reto42/copia.c"
    cat >"$KIT/labs/reto42/juez.c" <<'END'
#include "juez.h"
#include <stdio.h>
int main(int argc, char **argv)
{
    struct encargo encargo = leer_encargo(argc, argv);
    struct datos text = {0};
    for (int n = 1; n <= 4; n++) {
        char path[PATH_MAX];
        anadir(&text, "line %d\n", n);
        guardar(&text, carpeta_del_juez(), quien("data %d", n));
        snprintf(path, sizeof path, "%s/data %d", carpeta_del_juez(), n);
        struct ejecucion e = {.orden = ORDEN(encargo.programa, path)};
        ejecutar(&e, NULL);
        fase("%d lines", n);
        imprimir_veredicto(&e, &text);
    }
    return fin();
}
END
    echo '* | resultado | "correcto" | = | | r' >"$KIT/expected/reto42.txt"
    check 1 reto42
    lacks --pista
    replay 1
    same "$output" $'2a3\n> line 3'
}
