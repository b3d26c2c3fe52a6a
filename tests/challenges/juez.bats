#!/usr/bin/env bats
# The judges' library, through a small judge and a program that misbehaves on request.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

JUDGE=$BATS_FILE_TMPDIR/judge UNRULY=$BATS_FILE_TMPDIR/unruly BLOCK=16384

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    objects=()
    for source in "$ROOT"/scripts/retos/*.c; do objects+=("$ROOT/.build/scripts/retos/$(basename "$source" .c).o"); done
    support judge -I"$ROOT/common" -I"$ROOT/scripts/retos" "${objects[@]}" "$ROOT"/.build/lib{instrumentos,common}.a
    support unruly
}

# Not even a zombie.
nothing_remains() {
    local pid
    while read -r pid; do [[ ! -e /proc/$pid ]] || complain "process $pid remains"; done <pids
    same "$(ls -A "$TMPDIR")" ""
}

judged() {
    MISDEED=$1 PIDS=$PWD/pids ELSEWHERE=$PWD/elsewhere run -0 "$JUDGE" "$UNRULY"
    same "${lines[-1]}" FIN
    nothing_remains
}

# stopped MISDEED CAUSE: both runs give that cause, and no figure.
stopped() {
    judged "$1"
    same "$(grep -c "final=\"$2" <<<"$output")" 2
    has "peak=NA; rss=NA; pss=NA; files=NA; processes=NA; causa=\"$2"
}

@test "juez: a dialogue longer than a pipe ends well, and the judge's size is not the program's peak" {
    judged nothing
    has 'final="terminó bien"; resultado="correcto"'
    between "$(value peak)" 1 8192
    has "files=0 KiB; processes=1"
}

@test "juez: a peak that is over before any sample is recorded" {
    judged spike
    between "$(value peak)" $((BLOCK - 64 * PAGE / 1024)) $((BLOCK + 8192))
    between "$(value rss)" 1 8192
}

@test "juez: an orphan in another session is measured, and shared pages count once in PSS" {
    judged share
    between "$(value rss)" $((2 * BLOCK)) $((2 * BLOCK + 8192))
    between "$(value pss)" "$BLOCK" $((BLOCK + 8192))
    same "$(value processes)" 2
}

@test "juez: a process whose main thread has ended is measured" {
    judged thread
    between "$(value rss)" "$BLOCK" $((BLOCK + 12288))
}

@test "juez: a memfd open twice, a file left behind and one open elsewhere count once each" {
    judged hide
    between "$(value files)" $((3 * BLOCK)) $((3 * BLOCK + 1024))
}

@test "juez: a crash is named, skips the second run and leaves no core" {
    ulimit -Sc "$(ulimit -Hc)"
    stopped crash "murió por la señal SEGV"
    between "$(wc -l <pids)" 1 2
    same "$(ls)" pids
}

@test "juez: a failure shows its status and its last words, escaped" {
    stopped "give up" "terminó con estado 3"
    has 'stderr: no \x1b[2J luck'
}

# bats test_tags=slow
@test "juez: an endless loop is stopped" { stopped spin "no acabó tras"; }
@test "juez: endless output is stopped" { stopped babble "escribió más de 64 MiB"; }
# bats test_tags=slow
@test "juez: a blocked program is stopped" { stopped hang "se quedó parado"; }
@test "juez: runaway allocation is stopped" { stopped hoard "ocupó más de 128 MiB"; }
@test "juez: runaway forking is stopped" { stopped breed "creó más de 64 procesos"; }

two_started() { (($(wc -l <pids) == 2)); }

@test "juez: INT, TERM and HUP leave nothing" {
    for signal in INT TERM HUP; do
        : >pids
        MISDEED=hang PIDS=$PWD/pids "$JUDGE" "$UNRULY" 3>&- &
        started+=("$!")
        eventually two_started
        kill -"$signal" $!
        status=0
        wait $! || status=$?
        same "$status" $((128 + $(kill -l "$signal")))
        nothing_remains
    done
}

@test "juez: a seed repeats its input, and each run draws another" {
    run -0 "$ROOT/reto06/juez" /bin/cat
    first=$output
    run -0 "$ROOT/reto06/juez" /bin/cat
    [[ $(phase cierre) != "$(phase cierre "$first")" ]]
    run -0 "$ROOT/reto06/juez" /bin/cat --semilla "$(sed -nE 's/^semilla: ([0-9]+).*/\1/p' <<<"$first")"
    same "$(phase cierre)" "$(phase cierre "$first")"
}

@test "juez: misuse is named, and samples overwrite nothing" {
    run -1 "$JUDGE"
    has "falta el programa"
    run -1 "$JUDGE" absent
    has "no se encuentra «absent»"
    echo mine >peticiones.txt
    run -0 "$JUDGE" peticiones.txt
    has 'final="no se pudo ejecutar'
    run -1 "$ROOT/reto06/juez" --ejemplos .
    same "$(<peticiones.txt)" mine
}

# bats test_tags=slow
@test "juez: an instructor's own challenge builds and works" {
    copy_kit
    install -D "$ROOT/tests/fixtures/own-judge/juez.c" "$KIT/labs/reto42/juez.c"
    make -s -C "$KIT" reto42
    counts_pages
    run -0 "$KIT/reto42/juez" /bin/cat
    has 'processes=1; folder=0; difference=0'
    has 'final="terminó bien"; resultado="correcto"'
    between "$(value growth)" 0 64
    has 'lost=0 B'
    has 'figure=NA; same=NA; causa="rule 7"'
}
