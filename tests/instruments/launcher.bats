#!/usr/bin/env bats
# How every tool that runs a user's command starts and stops it: each kind, for each tool.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

# Valgrind and its Debian wrapper need these, and the probe its own.
NEEDED='^(LD_PRELOAD|LD_LIBRARY_PATH|VALGRIND_[A-Z]*|GLIBC(PP|XX)_FORCE_NEW|PWD|MEMLAB_SONDA|ASAN_OPTIONS)='

# start ARG...: the tool in a session of its own, as $pid, once its command has written ./pids.
start() {
    rm -rf pids resultados
    in_session "${tool[@]}" -- "$@"
    pid=$!
    eventually test -s pids
}

# ends STATUS: with a report on screen and on disk, and with none of ./pids alive.
ends() {
    local one
    eventually is_gone "$pid"
    exits "$1" "$pid"
    matches '^FASE: ' "$(<out)"
    matches '\.txt$|\.out$' "$(ls resultados)"
    for one in $(<pids); do is_gone "$one" || complain "process $one remains"; done
    no_half_files
}

keeps_the_environment() {
    local given=("PATH=$PATH" "TMPDIR=$TMPDIR" LIB=a TMP=b RAIZ=c modo=d estado=e SHLVL=7 $'ODD=x\ty z')
    env -i "${given[@]}" "${tool[@]}" -- awk 'BEGIN { for (n in ENVIRON) if (n !~ /^AWK/) print n "=" ENVIRON[n] >"seen" }' >out 2>&1
    same "$(grep -vE "$NEEDED" seen | sort)" "$(printf '%s\n' "${given[@]}" | sort)"
}

keeps_signals_and_descriptors() {
    echo typed >input
    env --ignore-signal=HUP,PIPE "${tool[@]}" -- sh -c 'kill -HUP $$; kill -PIPE $$; cat >&7' <input 7>seventh >out 2>&1
    matches '^typed$' "$(<seventh)"
    run -141 env --default-signal "${tool[@]}" -- sh -c 'kill -PIPE $$'
}

passes_signals_on() {
    for signal in TERM HUP INT; do
        start sh -c 'sleep 77 & echo $$ $! >pids.new; mv pids.new pids; wait'
        kill -$signal "$pid"
        ends $((128 + $(kill -l $signal)))
    done
}

passes_other_signals_and_goes_on() {
    start sh -c 'for s in USR1 USR2 ALRM; do trap ": >$s" $s; done; echo $$ >pids; until [ -e ALRM ]; do sleep 0.01; done'
    for signal in USR1 USR2 ALRM; do
        kill -$signal "$pid"
        eventually test -e $signal
    done
    ends 0
}

survives_a_signal_to_its_group() {
    for signal in TERM INT; do
        start sh -c 'setsid sleep 77 & echo $$ $! >pids.new; mv pids.new pids; wait'
        kill -$signal -- "$pid" "-$pid" # as timeout does
        ends $((128 + $(kill -l $signal)))
    done
}

saves_before_it_prints() {
    rm -rf resultados
    "${tool[@]}" -- seq 100000 2>/dev/null | head -n 1 >out
    same "$(<out)" 1
    matches '\.txt$|\.out$' "$(ls resultados)"
}

says_why_it_cannot_start() {
    run -127 "${tool[@]}" -- ./absent
    has absent
    : >plain
    run -126 "${tool[@]}" -- ./plain
    has plain
    TMPDIR=/no/such/folder run -2 "${tool[@]}" -- true
    has "directorio temporal"
}

each_kind() {
    tool=("$ROOT/scripts/$1" "${@:2}")
    keeps_the_environment
    keeps_signals_and_descriptors
    passes_signals_on
    passes_other_signals_and_goes_on
    survives_a_signal_to_its_group
    saves_before_it_prints
    says_why_it_cannot_start
}

@test "launcher: tiempo.sh" { each_kind tiempo.sh; }

# bats test_tags=slow
@test "launcher: memoria.sh" { each_kind memoria.sh; }

# bats test_tags=slow
@test "launcher: massif.sh" { each_kind massif.sh; }

# bats test_tags=slow
@test "launcher: memoria.sh --heap" { each_kind memoria.sh --heap; }

@test "launcher: a daemon is named and left, and a child that we already had is not ours" {
    run -0 bash -c 'sleep 77 >&- 2>&- 3>&- & echo $! >before; exec "$@"' - \
        "$ROOT/scripts/tiempo.sh" -- sh -c 'sleep 78 >&- 2>&- 3>&- & echo $! >daemon'
    started+=("$(<before)" "$(<daemon)")
    has "(PID $(<daemon)) sigue en marcha"
    lacks "PID $(<before)"
    is_alive "$(<before)"
    is_alive "$(<daemon)"
}

# bats test_tags=slow
@test "launcher: a command that ignores TERM is killed, and named" {
    tool=("$ROOT/scripts/tiempo.sh")
    start sh -c '(trap "" TERM; sh -c "echo \$\$ >pids; exec sleep 77") & wait'
    kill -TERM "$pid"
    ends 143
    matches "PID $(<pids).* mata" "$(<out)"
}

@test "launcher: a command outlives one Ctrl-C, and keeps the terminal" {
    need script
    tool=("$ROOT/scripts/tiempo.sh")
    start sh -c 'trap "echo >caught" INT; echo $$ >pids; until [ -e caught ]; do sleep 0.01; done; exit 5'
    kill -INT "$pid"
    ends 5
    script -qec "${tool[0]@Q} -- sh -c 'test -t 0 && test -t 1 && : </dev/tty'" /dev/null </dev/null
}

@test "launcher: a first build says so in one line, and a later run says nothing" {
    copy_kit
    fake make "cp -a '$ROOT/.build/instrumentos' '$KIT/.build'"
    rm -r "$KIT/.build/instrumentos"
    PATH=$BATS_TEST_TMPDIR/bin:$PATH run -0 "$KIT/scripts/memoria.sh" -- true
    same "$(grep -c compilando <<<"$output")" 1
    PATH=$BATS_TEST_TMPDIR/bin:$PATH run -0 "$KIT/scripts/memoria.sh" -- true
    lacks compilando
}

@test "launcher: the echo of a TERM does not kill the step that saves the result" {
    support steps -shared -fPIC
    tool=(env ECHO=1 "LD_PRELOAD=$PWD/steps" "$ROOT/scripts/memoria.sh")
    start sh -c 'echo $$ >pids; exec sleep 77'
    kill -TERM "$pid"
    ends 143
}
