#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

# trips TOOL...: from now on, `trip FIRST SCRIPT ARG...` signals a script at one of their calls, or
# at one of the core's steps.
trips() {
    support steps -shared -fPIC
    mkdir trips
    for tool; do ln -s "$ROOT/tests/support/trip.sh" "trips/$tool"; done
}
trip() {
    rm -f moments
    PATH=$PWD/trips:$PATH LD_PRELOAD=$PWD/steps MOMENTS=$PWD/moments FIRST=$1 in_session "$ROOT/$2" "${@:3}"
    status=0
    wait $! || status=$?
    eventually nobody_in $! R,S,D
    no_half_files
}

# bats test_tags=slow
@test "Ctrl-C in any script, early or late, says so and leaves no file and no process" {
    interrupt() {
        local input=answers last
        trip 9999 "scripts/$1" "${@:2}"
        last=$(wc -l <moments)
        for first in 1 $((last / 2)) $((last * 3 / 4)) "$last"; do
            SIGNAL=INT trip "$first" "scripts/$1" "${@:2}"
            has "$1: interrumpido" "$(<out)"
            same "$status" 130
        done
    }
    trips mkdir make cat sed
    each_script interrupt
}

# bats test_tags=slow
@test "a signal on either side of each step that makes or removes a file leaves a whole result" {
    "$ROOT/lab07/fases_memoria" --mib 1 >saved
    mkdir resultados
    trips mktemp mkdir cp mv rm
    for way in INT/ INT/again TERM/again HUP/again; do
        for ((first = 1; ; first++)); do
            rm -f resultados/*
            echo mine >resultados/lab07.svg
            SIGNAL=${way%/*} AGAIN=${way#*/} trip $first scripts/graficar.sh lab07 saved
            matches '^mine$|</svg>' "$(<resultados/lab07.svg)"
            matches '^mine$' "$(cat resultados/*)"
            (($(wc -l <moments) >= first)) || break
        done
        between "$first" 12 40
    done
}

# bats test_tags=slow
@test "an interrupted script outlives the lab or the Valgrind that it started" {
    copy_kit
    # Each takes a while to end, as Valgrind does when it writes its profile.
    slow="trap 'trap \"\" INT TERM HUP; sleep 0.2; exit 1' INT TERM HUP; echo \$\$ >>'$PWD/running'; for i in \$(seq 600); do sleep 0.1; done"
    fake valgrind "case \$* in *--version) ;; *massif*) $slow ;; esac"
    printf '#!/bin/sh\n%s\n' "$slow" >"$KIT/labs/lab13/medir.sh"
    for signal in INT TERM HUP; do
        for command in "scripts/informe.sh lab13" "scripts/comprobar.sh lab10" scripts/massif.sh labs/lab09/medir.sh; do
            rm -f running
            read -ra words <<<"$command"
            PATH=$BATS_TEST_TMPDIR/bin:$PATH in_session "$KIT/${words[0]}" "${words[@]:1}"
            eventually test -s running
            eventually nobody_in $! R,D -x bash
            kill -$signal -- -$!
            eventually is_gone $!
            while read -r pid; do is_gone "$pid" || complain "$command left a process after $signal"; done <running
            no_half_files
        done
    done
}
