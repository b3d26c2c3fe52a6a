#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

timed() { "$ROOT/scripts/tiempo.sh" "$@"; }

@test "tiempo: a lab's peak stands beside its last snapshot" {
    counts_pages
    run -0 timed lab07 --mib 32
    last=$(phase 'el pico y la última foto')
    same "$(value Rss_final "$last")" "$(value Rss "$(phase 'región desmapeada')")"
    between $(($(value pico "$last") - $(value Rss_final "$last"))) 24000 40000
    "$ROOT/scripts/comprobar.sh" lab07 - <<<"$output"
}

@test "tiempo: passes on a failure, a signal and a missing command" {
    run -3 timed -- sh -c 'exit 3'
    has "estado=3"
    lacks FIN
    run -137 timed -- sh -c 'kill -9 $$'
    has "estado=137; señal=9"
    run -127 timed -- ./absent
    run -1 timed lab07 --mib 0
}

@test "tiempo: arguments stay text" {
    run -0 timed -- echo '$(touch x)' 'a  b'
    same "${lines[0]}" '$(touch x) a  b'
}

@test "tiempo: reads the clock's form after an hour" {
    fake time 'echo GNU; [ "$1" = -v ] && printf "\tElapsed (wall clock) time (h:mm:ss or m:ss): 1:02:03\n" >"$3"; true'
    PATH=$BATS_TEST_TMPDIR/bin:$PATH run -0 timed -- true
    has "real=3723.00 s"
    has "maxrss=NA"
}

@test "tiempo: a peak of 0 is NA, and 0 faults are 0" {
    fake time 'echo GNU; [ "$1" = -v ] && printf "\t%s: 0\n" "Maximum resident set size (kbytes)" "Major (requiring I/O) page faults" >"$3"; true'
    PATH=$BATS_TEST_TMPDIR/bin:$PATH run -0 timed -- true
    matches "maxrss=NA;.*majflt=0; causa="
}

@test "tiempo: refuses a time that is absent or not GNU's" {
    bin=$(path_without time)
    PATH=$bin run -2 timed -- true
    has "falta GNU time"
    fake time 'echo BusyBox v1.35 >&2; exit 1'
    PATH=$bin run -2 timed -- true
    has "no es GNU time"
}

@test "tiempo: a folder's program may print anything" {
    mkdir mine
    printf '%s\n' 'int puts(const char *); int main(void) { return puts("i=0\ni=1\nFINAL\nFIN") < 0; }' >mine/main.c
    run -0 --separate-stderr timed mine
    same "${lines[*]:0:4}" "i=0 i=1 FINAL FASE: time -v"
    matches 'pico=[0-9]+ KiB; Rss_final=NA'
    same "$(grep -cx FIN <<<"$output")" 1
    same "$(phase 'time -v' "$(<resultados/tiempo-main.txt)")" "$(phase 'time -v')"
}

@test "tiempo: measures where it cannot save" {
    : >resultados
    run -0 timed -- true
    has maxrss=
}
