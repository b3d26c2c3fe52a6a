#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/class.bash
. "$BATS_TEST_DIRNAME/../support/class.bash"

SOLUTION=$ROOT/expected/soluciones/reto05

need_sandbox() { bwrap --unshare-user --disable-userns --ro-bind / / true || missing "bubblewrap cannot run here"; }

# program ID BODY: claims 100 for a program with that main.
program() {
    mkdir -p "src/$1"
    printf '#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\nint main(void) { %s }\n' "$2" >"src/$1/a.c"
    SOURCE=src/$1 challenge . "$1" 100
}

@test "rejuzgar: the stored source earns the grade, whatever came with it" {
    need_sandbox
    mkdir good && cp "$SOLUTION"/* good
    printf '_Static_assert(sizeof "\t“" == 5 && sizeof "”" == 4, "as typed");\n' >good/quotes.c
    echo "all:; touch '$PWD/ran'" >good/Makefile
    SOURCE=good challenge . a 0
    SOURCE=good challenge . b 100
    sed -i 's/^|  /|\xc2\xa0\xc2\xa0/; s/$/\r/' class/b-*
    SOURCE=$ROOT/labs/reto05 challenge . c 100
    program d 'return x;'
    program e ''
    sed -i "s|^archivo: a.c|archivo: ../../../../work/out.c|" class/e-*
    run -0 --separate-stderr grade --rejuzgar class
    same "$(column nota) $(column estado)" "100|100|0|0|0 calificada|calificada|calificada|no compila|no compila"
    for text in 'programas distintos: 4' 'a-reto05.*traía 0 y, al rejuzgar, saca 100' 'd-reto05.*a.c:4.*error'; do matches "$text" "${stderr:?}"; done
    lacks b-reto05 "$stderr"
    same "$(ls)" $'class\ngood\nsrc'
}

# bats test_tags=slow
@test "rejuzgar: a sheet with its grades is not graded again without it" {
    need_sandbox
    program a 'return x;'
    mv class/a-* a.txt
    hand_in A_1_assignsubmission_file a.txt
    hand_in A_1_assignsubmission_file "$FORMAT_1"
    printf 'Identifier,Full name,Maximum Grade,Grade,Feedback comments\nParticipant 1,A,10,,\n' >sheet
    printf 'id\na\n' >roster
    # shellcheck disable=SC2086
    for how in '--lab reto05 --moodle sheet' '--lab reto05 --lista roster' '--pesos lab07,reto05 --lista roster'; do
        grade --rejuzgar $how class >graded
        grade --rejuzgar ${how% *} graded class | cmp - graded
        run -2 --separate-stderr grade ${how% *} graded class
        same "$output" ""
        has "repite --rejuzgar" "${stderr:?}"
    done

    # With no challenge to grade, nothing is at risk, and the sheet still remembers.
    grade --pesos lab07 --lista graded class >again
    run -2 grade --lista again class
}

@test "rejuzgar: refuses without a sandbox" {
    program a ''
    PATH=$(path_without bwrap) run -2 --separate-stderr grade --rejuzgar class
    matches "no está instalado.*preparar.sh" "${stderr:?}"
    fake bwrap 'echo "bwrap: No permissions to create a namespace" >&2; exit 1'
    PATH=$BATS_TEST_TMPDIR/bin:$PATH run -2 --separate-stderr grade --rejuzgar class
    same "$output" ""
    has "No permissions" "$stderr"

    # What Ubuntu 22.04 and 24.04 say. Installing their package again would mend neither.
    for case in 'Unknown option --disable-userns|meson setup' 'setting up uid map: Permission denied|bwrap-userns-restrict' \
        'loopback: Failed RTM_NEWADDR: Operation not permitted|bwrap-userns-restrict'; do
        fake bwrap "echo 'bwrap: ${case%|*}' >&2; exit 1"
        PATH=$BATS_TEST_TMPDIR/bin:$PATH run -2 grade --rejuzgar class
        has "${case#*|}"
        lacks preparar.sh
    done
}

# bats test_tags=slow
@test "rejuzgar: refuses where the sandbox cannot measure what the student's machine did" {
    need_sandbox
    edit expected/reto05.txt '1i registro grande | pico | 1 | * | limite | r'
    for id in a b c d; do program $id "return '$id';"; done
    sed -i 's/^  gnuplot=1/  limite=1/' class/*
    run -2 --separate-stderr grade --rejuzgar class
    same "$output" ""
    matches "reto05.*requiere limite" "${stderr:?}"
}

# bats test_tags=slow
@test "rejuzgar: every solution passes in the sandbox, and a loop or a glutton costs only its own grade" {
    need_sandbox
    need valgrind
    for judge in "$ROOT"/labs/reto*/juez.c; do
        lab=${judge%/*} lab=${lab##*/}
        LAB=$lab SOURCE=$ROOT/expected/soluciones/$lab challenge . "$lab" 100
    done
    program x 'for (;;);'
    program y 'for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }'
    program z $'\n#include "/dev/zero"\n'
    copy_kit
    run -0 --separate-stderr as_user "$KIT/scripts/calificar.sh" --rejuzgar class
    same "$(grep -c '^reto..,reto..,calificada,[0-9]*,0,0,0,0,100,' <<<"$output")" $((${#lines[@]} - 4))
    for row in '^x,reto05,no acaba bien,.*s de CPU' '^y,reto05,no acaba bien,.*MiB' '^z,reto05,no compila'; do matches "$row"; done
}

# bats test_tags=slow
@test "rejuzgar: a program reaches no file, socket or variable of ours, nor the judge's report" {
    need_sandbox
    echo 'int secret;' >secret.h
    mkdir src && cp "$SOLUTION"/* src
    support boxed
    ./boxed "$PWD/socket" >port 3>&- &
    started+=($!)
    eventually test -s port
    printf '#define %s\n' "HERE \"$PWD\"" "KIT \"$ROOT\"" "PORT $(<port)" | cat - "$ROOT/tests/support/boxed.c" >src/boxed.c
    SOURCE=src challenge . a 0
    program b $'\n'"#include \"$PWD/secret.h\""$'\n'
    program c $'\n#include "/proc/self/fd/7"\n'
    MEMLAB_SECRET=1 run -0 --separate-stderr grade --rejuzgar class 7<secret.h
    same "$(column nota) $(column estado)" "100|0|0 calificada|no compila|no compila"

    # Outside the sandbox, the same program finds every one of them.
    cc -o outside src/*.c
    MEMLAB_SECRET=1 run -1 sh -c './outside; exit $?'
    same "$(xargs <<<"$output")" "file class solutions write variable unix loopback report"
}

# bats test_tags=slow
@test "rejuzgar: a kit under /usr stays out of sight" {
    need_sandbox
    copy_kit
    mkdir src && cp "$SOLUTION"/* src
    printf '#if __has_include("%s/expected/soluciones/reto05/anonimizar.c")\n#error seen\n#endif\n' /usr/libexec/kit /usr/local/kit >src/look.c
    SOURCE=src challenge . a 0
    for place in /usr/libexec /usr/local; do
        # shellcheck disable=SC2046
        run -0 --separate-stderr bwrap --unshare-user --dev-bind / / --tmpfs $place --bind "$KIT" $place/kit \
            $(find /usr/libexec -mindepth 1 -maxdepth 1 -type d -printf '--ro-bind %p %p\n') $place/kit/scripts/calificar.sh --rejuzgar class
        same "$(column nota)" 100
    done
}

# bats test_tags=slow
@test "rejuzgar: Ctrl-C leaves no process and no file" {
    need_sandbox
    program a 'for (;;) pause();'
    program b 'for (;;) sleep(9);'
    descendants() { pgrep -P "$1" | while read -r child; do echo "$child" && descendants "$child"; done; }
    judging() {
        mapfile -t family < <(descendants "$pid")
        judge=$(ps -o ppid=,comm= -p "${family[*]}" | awk '$2 == "programa" { judge = $1 } END { print judge }')
        [[ $judge ]]
    }
    env --default-signal=INT "$KIT/scripts/calificar.sh" --rejuzgar class >out 3>&- &
    pid=$!
    started+=("$pid")
    eventually judging
    started+=("$judge")
    kill -STOP "$judge" # or it would end its program by itself
    kill -INT "$pid"
    wait "$pid" || same $? 130
    for member in "${family[@]}"; do eventually is_gone "$member"; done
    same "$(<out)$(ls -A "$TMPDIR")" ""
}
