# shellcheck shell=bash disable=SC2154,SC2034 # bats sets and reads $output, $status and friends
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
KIT=$ROOT
PAGE=$(getconf PAGESIZE)

# Each test works in an empty folder, and must leave no temporary file and no process.
setup() {
    mkdir "$BATS_TEST_TMPDIR/work" "$BATS_TEST_TMPDIR/tmp"
    cd "$BATS_TEST_TMPDIR/work" || return
    export TMPDIR=$BATS_TEST_TMPDIR/tmp
    unset MAKEFLAGS MAKELEVEL
    started=()
}

teardown() {
    local pid
    for pid in "${started[@]}"; do
        is_ours "$pid" || continue
        kill -KILL "$pid" 2>/dev/null || true
        wait "$pid" 2>/dev/null || true
    done
    if [[ ! $BATS_TEST_COMPLETED && ${turnover_before-} && $turnover_before != "$(turnover)" ]]; then
        echo "# failed while the kernel reclaimed or moved pages: $BATS_TEST_DESCRIPTION" >&3
        BATS_TEST_RETRIES=2
        sleep 2
    fi
    same "$(find "$BATS_TEST_TMPDIR/tmp" -name 'memlab.*')" ""
}

# The number of a process that has ended may by now be that of another test's.
is_ours() { [[ /proc/$1/cwd -ef $BATS_TEST_TMPDIR/work ]] || grep -qx "$1" <<<"$(jobs -rp)"; }

# Opens a test that counts a live process's pages exactly. It gets the checker's rule: it is repeated,
# twice at most, only if it failed while the kernel reclaimed or moved pages.
counts_pages() { : "${turnover_before:=$(turnover)}"; }
turnover() { grep -sE '^(pgsteal|pgmigrate)' /proc/vmstat || true; }

complain() {
    printf '%s\n' "$@" >&2
    return 1
}
same() { [[ $1 == "$2" ]] || complain "got:      $1" "expected: $2"; }
has() { [[ ${2-$output} == *"$1"* ]] || complain "missing: $1"; }
lacks() { [[ ${2-$output} != *"$1"* ]] || complain "unexpected: $1"; }
matches() { grep -qE -- "$1" <<<"${2-$output}" || complain "no line matches: $1"; }
between() { (($2 <= $1 && $1 <= $3)) || complain "$1 is not in $2..$3"; }

# A missing tool is a skip on a laptop and a failure in CI.
missing() { if [[ ${CI:-} ]]; then complain "$1"; else skip "$1"; fi; }
need() { type -P "$1" >/dev/null || missing "$1 is not installed"; }

eventually() {
    local try
    for ((try = 0; try < 1000; try++)); do
        "$@" 2>/dev/null && return
        sleep 0.01
    done
    "$@"
}

# value KEY [TEXT]: the first number given to KEY.
value() { grep -oE -m1 "(^|[ ;])$1=-?[0-9.]+" <<<"${2-$output}" | head -n1 | cut -d= -f2; }

# phase NAME [TEXT]: the lines of one phase.
phase() { NAME="FASE: $1" awk '/^FASE: / { inside = $0 == ENVIRON["NAME"]; next } inside' <<<"${2-$output}"; }

# Points KIT at a built copy that the test may edit, in a path with spaces.
copy_kit() {
    KIT="$BATS_TEST_TMPDIR/my kit"
    mkdir -p "$KIT/.build"
    cp -a "$ROOT"/{Makefile,README.md,LICENSE,common,labs,scripts,expected,docs,tests,.ci,.clang-*,.shellcheckrc,lab[0-9][0-9]} "$KIT"
    find "$ROOT" -maxdepth 1 -name 'reto[0-9][0-9]' -exec cp -a {} "$KIT" \;
    find "$ROOT/.build" -mindepth 1 -maxdepth 1 -regex '.*/\(common\|labs\|lib.*\.a\|anfitrion\|scripts\|instrumentos\)' -exec cp -a -t "$KIT/.build" {} +
}

# edit FILE SED_SCRIPT: changes the copy, and fails if the edit no longer applies.
edit() {
    [[ $KIT != "$ROOT" ]] || copy_kit
    cp "$KIT/$1" "$BATS_TEST_TMPDIR/before"
    sed -i -E "$2" "$KIT/$1"
    if cmp -s "$KIT/$1" "$BATS_TEST_TMPDIR/before"; then complain "the edit changed nothing: $2"; fi
}

# wrong FILE SED_SCRIPT ROW: a student's copy of the lab, so edited, must build and get MAL on that row.
# It is linked with the libraries that the kit has already built.
wrong() {
    local lab=${1%%/*} flags
    mkdir -p "trabajo/$lab"
    cp "$ROOT/labs/$lab"/*.[ch] "trabajo/$lab"
    sed -i -E "$2" "trabajo/$1"
    if cmp -s "$ROOT/labs/$1" "trabajo/$1"; then complain "the edit changed nothing: $2"; fi
    flags=$(sed -n 's/.*LAB_FLAGS :=//p' "$ROOT/labs/$lab/lab.mk" 2>/dev/null || true)
    printf '$(PROGRAMA):\n\t$(CC) -O2 -gdwarf-4 -pthread %s -o $@ *.c %s\n' "$flags" \
        '-I"$$MEMLAB"/common -I"$$MEMLAB"/scripts "$$MEMLAB"/.build/lib{instrumentos,common}.a -lm' >"trabajo/$lab/Makefile"
    echo 'SHELL = bash' >>"trabajo/$lab/Makefile"
    run -1 "$ROOT/scripts/comprobar.sh" "trabajo/$lab"
    has "MAL     $3"
}

# attempt retoNN FOLDER [SED_SCRIPT]: puts that folder's program, edited, in trabajo/retoNN.
attempt() {
    local source
    rm -rf "trabajo/$1"
    mkdir -p "trabajo/$1"
    for source in "$2"/*.{c,lua}; do
        [[ -f $source && $source != */juez.c && $source != */medir.lua ]] || continue
        sed -E "${3:-}" "$source" >"trabajo/$1/${source##*/}"
        if [[ ${3:-} ]] && cmp -s "$source" "trabajo/$1/${source##*/}"; then complain "the edit changed nothing: $3"; fi
    done
}

# passes labNN [OPTION...]: a run with those options meets the lab's ranges on this machine.
passes() {
    counts_pages
    "$ROOT/scripts/entorno.sh" >report
    env "$ROOT/$1"/* "${@:2}" >saved
    run -0 "$ROOT/scripts/comprobar.sh" --entorno report "$1" saved
}

# save MIB: a run of lab 07, in ./saved.
save() {
    counts_pages
    "$ROOT/lab07/fases_memoria" --mib "$1" >saved
}

# support NAME [FLAG...]: builds tests/support/NAME.c into ./NAME.
support() { cc -D_GNU_SOURCE -pthread -o "$1" "$ROOT/tests/support/$1.c" "${@:2}"; }

kernel_lacks() {
    support kernel -shared -fPIC
    KERNEL_LACKS=$1 LD_PRELOAD=$PWD/kernel "${@:2}"
}

# paused COMMAND...: starts it with `pausa`, as $pid, writing to ./paused.txt. `advance` types a line.
paused() {
    mkfifo keys
    "$@" pausa <keys >paused.txt 3>&- &
    pid=$! pauses=1
    started+=("$pid")
    exec 8>keys
    eventually is_waiting
}
is_waiting() { same "$(grep -c '^Pulsa Enter' paused.txt)" "$pauses"; }
advance() {
    echo "${1:-}" >&8
    pauses=$((pauses + 1))
    eventually is_waiting
}

# in_session COMMAND...: starts it as $!, writing to ./out, so that a signal to its group is a terminal's.
in_session() {
    setsid env --default-signal "$@" <"${input:-/dev/null}" >out 2>&1 3>&- &
    started+=($!)
}

# exits STATUS PID
exits() {
    local status=0
    wait "$2" || status=$?
    same "$status" "$1"
}

is_alive() { grep -qs $'^State:\t[^ZX]' "/proc/${1:?}/status"; }
is_gone() { ! is_alive "$1"; }

# nobody_in SESSION STATES [PGREP_OPTION...]
nobody_in() { same "$(pgrep -w -s "$1" -r "${@:2}" 2>&1)" ""; }

freeze() {
    kill -STOP "$1"
    eventually grep -q ') T ' "/proc/$1/stat"
}

# Runs a command without privileges, whoever runs the tests.
as_user() {
    if ((EUID != 0)); then
        "$@"
        return
    fi
    chmod a+x "$BATS_RUN_TMPDIR" "$(dirname "$BATS_TEST_TMPDIR")"
    chown -R 65534 "$BATS_TEST_TMPDIR"
    setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
}

use_awk() {
    need "$1"
    mkdir -p "$BATS_TEST_TMPDIR/$1"
    ln -sf "$(type -P "$1")" "$BATS_TEST_TMPDIR/$1/awk"
    PATH=$BATS_TEST_TMPDIR/$1:$PATH
}

use_spanish() {
    export LOCPATH=$BATS_RUN_TMPDIR/locales
    mkdir -p "$LOCPATH"
    [[ -d $LOCPATH/es_ES.UTF-8 ]] || localedef -i es_ES -f UTF-8 "$LOCPATH/es_ES.UTF-8" ||
        missing "the es_ES locale source is not installed"
    { export LC_ALL=es_ES.UTF-8; } 2>/dev/null
    same "$(env printf %.1f 1)" 1,0
}

# path_without PATTERN...: a PATH with every program but those.
path_without() {
    local bin=$BATS_TEST_TMPDIR/bin pattern
    mkdir -p "$bin"
    cp -sf /usr/bin/* "$bin" 2>/dev/null || true
    for pattern; do find "$bin" -name "$pattern" -delete; done
    echo "$bin"
}

# fake NAME BODY: a stand-in program in the folder that path_without returns.
fake() {
    mkdir -p "$BATS_TEST_TMPDIR/bin"
    rm -f "$BATS_TEST_TMPDIR/bin/$1"
    printf '#!/bin/sh\n%s\n' "$2" >"$BATS_TEST_TMPDIR/bin/$1"
    chmod +x "$BATS_TEST_TMPDIR/bin/$1"
}

# settled COMMAND...: starts it as $pid; $id is the number that it prints. Its threads and children
# go on touching pages after that, until they fall asleep.
settled() {
    rm -f ready
    setsid "$@" >ready 3>&- &
    pid=$!
    started+=("$pid")
    eventually test -s ready
    id=$(<ready)
    eventually nobody_in "$pid" R
}

# target MODE [ARG]: the same, with tests/support/target.c.
target() {
    [[ -x target ]] || support target
    settled ./target "$@"
}

# Every script, with arguments that make it do its whole job.
each_script() {
    "$ROOT/lab07/fases_memoria" --mib 1 >saved
    yes 1 | head -n 5 >answers
    "$@" comprobar.sh lab07
    "$@" entorno.sh
    "$@" tabla.sh saved
    "$@" tiempo.sh lab07
    "$@" graficar.sh lab07
    "$@" massif.sh
    "$@" memoria.sh -- true
    "$@" informe.sh lab07
    "$@" practica.sh --alumno ana lab07
    "$@" calificar.sh "$ROOT/tests/fixtures/format-1"
}

no_half_files() { same "$(find . -name '*.tmp')$(ls -A "$TMPDIR")" ""; }
