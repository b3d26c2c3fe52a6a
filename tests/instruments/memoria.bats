#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

SCRIPT=$ROOT/scripts/memoria.sh
BLOCK=32768 # KiB that the holder's "touch" takes
SLACK=6144  # a small C program, with its libraries

# summary STEP...: the script's report on tests/support/holder.c, without the plot.
summary() {
    [[ -x holder ]] || support holder
    run -0 "$ROOT/lab13/monitor" --resumen -- ./holder "$@"
    output=$(sed '/^FASE: ejecución$/,$!d' <<<"$output")
    peak=$(phase pico)
}

# is_watching PID: it has taken ten samples since the first call. It sleeps once between two.
is_watching() {
    [[ $(<"/proc/$1/comm") == memoria ]] || return
    sleeps=$(awk '/^voluntary/ { print $2 }' "/proc/$1/status")
    ((sleeps > ${first_sleeps:=$sleeps} + 10))
}
about() { between "$(value "$1" "${3:-$peak}")" $(($2 - 1024)) $(($2 + SLACK)); }

# record ARG...: what the script saved, as $output.
record() {
    rm -rf resultados
    "$SCRIPT" "$@" >out 2>&1 3>&- || complain "status $?" "$(<out)"
    output=$(cat resultados/memoria-*.txt)
}

# last KEY: the last value of the first series with that name.
last() { phase cuentas | grep -oE -m1 " $1=\"[0-9 ]+\"" | grep -oE '[0-9]+' | tail -n1; }
level() { phase niveles | grep " $1: "; }

@test "memoria: each kind of memory in its place, and files that the kit reads" {
    counts_pages
    need gnuplot
    support holder
    head -c 12M /dev/zero >file
    run -0 "$SCRIPT" -- ./holder kinds touch hold
    between "$(sed '/^FASE: quién$/,$d' <<<"$output" | grep -c .)" 20 40
    peak=$(phase pico)
    about anónima $((BLOCK + 12288))
    if [[ $(stat -fc %T .) == tmpfs ]]; then # whose files are shared memory
        about compartida $((8192 + 12288))
    else
        about compartida 8192
        about archivo 12288
    fi
    about muestreado $((BLOCK + 32768))
    about PSS $((BLOCK + 32768))
    between "$(value heap)" 6144 8300
    between "$(value pila)" 2048 2400
    between "$(value datos)" 4096 4700
    unread=$(($(value muestreado "$peak") / 50)) # smaps is not always read again for the last 2 %
    between "$(value resto)" $((BLOCK - unread)) $((BLOCK + 512))
    between "$(value virtual "$peak")" $((1 << 20)) $((1100 << 10))
    between "$(value RSS "$(grep 'mapeo 1: .*tipo="anónima"' <<<"$output")")" $((BLOCK - unread)) $((BLOCK + 128))
    matches 'mapeo 2: RSS=12288 KiB; virtual=12288 KiB; tipo="archivo".*nombre="file"'
    lacks Aviso
    "$ROOT/scripts/tabla.sh" - <<<"$output" | grep -q muestreado
    "$ROOT/scripts/tabla.sh" --csv resultados/memoria-holder.txt | grep -q '^t=0.000 s'
    for word in pico anónima archivo compartida pedido '</svg>'; do has "$word" "$(<resultados/memoria-holder.svg)"; done
}

@test "memoria: the recorded peak and the faults are those of time" {
    support holder
    run -0 "$ROOT/lab13/monitor" --resumen -- env time -f '%M %R' -o timed ./holder touch
    read -r kib faults <timed
    between "$(value registrado)" "$kib" $((kib + 2048)) # a sample's VmHWM may be fresher
    between "$(value menores)" "$faults" $((faults + 500))
}

# bats test_tags=slow
@test "memoria: a fork doubles the RSS sum but not the PSS, and one address space counts once" {
    summary touch fork
    about muestreado $((2 * BLOCK))
    about PSS $BLOCK
    same "$(value procesos "$peak")" 2
    for way in vfork clone; do
        summary touch $way
        about muestreado $BLOCK
        about PSS $BLOCK
    done
}

# bats test_tags=slow
@test "memoria: a large tree gets its PSS, though reading it is over the budget" {
    target sleepers 200
    run -0 "$ROOT/lab13/monitor" --resumen --pid "$pid" --muestras 4
    peak=$(phase pico)
    same "$(value procesos "$peak")" 201
    between "$(value PSS "$peak")" 2000 $(($(value muestreado "$peak") / 2))
    same "$(grep -c 'proceso [0-9]*: nombre' <<<"$peak")" 5
}

# bats test_tags=slow
@test "memoria: follows an orphan, and a daemon that outlives the command" {
    for way in orphan daemon; do
        summary $way touch hold
        about muestreado $BLOCK
        about registrado $BLOCK
        lacks "siguen vivos"
    done
}

# bats test_tags=slow
@test "memoria: names a daemon that never ends, and leaves it running" {
    run -0 "$ROOT/lab13/monitor" --resumen -- sh -c 'sleep 600 >/dev/null 2>&1 3>&- & echo $! >daemon'
    started+=("$(<daemon)")
    has "siguen vivos: procesos=1; PID=$(<daemon)"
    is_alive "$(<daemon)"
}

@test "memoria: --duracion gives 0 whatever the command does with TERM, and its series end first" {
    record --duracion 0.3 sh -c 'trap "exit 143" TERM; sleep 77 & wait'
    has 'estado=143; detenido=1'
    same "$(phase cuentas | grep -c 'seguía=1')" 2
}

@test "memoria: --duracion watches a daemon until the time is up, and then ends it" {
    run -3 "$SCRIPT" --duracion 0.3 sh -c 'sleep 77 >&- 2>&- 3>&- & echo $! >daemon; exit 3'
    started+=("$(<daemon)")
    has 'estado=3; detenido=1'
    is_gone "$(<daemon)"
    matches "PID=$(<daemon); nombre=\"sleep\".*seguía=1" "$(<resultados/memoria-sh.txt)"
}

@test "memoria: the probe is loaded unless --sin-sonda, and options end at the command" {
    # shellcheck disable=SC2016 # for the command's shell
    show=(sh -c 'echo "${MEMLAB_SONDA:+probe}" "$1" >seen' - --pid)
    record "${show[@]}"
    same "$(<seen)" "probe --pid"
    has "FASE: sondas"
    lacks detenido=
    record --sin-sonda "${show[@]}"
    same "$(<seen)" " --pid"
    lacks "FASE: sondas"
}

# bats test_tags=slow
@test "memoria: an account follows zombies, descriptors and segments, and a level, a memfd" {
    support holder
    record --sin-sonda ./holder hold hold hold
    descriptors=$(last descriptores)
    record --sin-sonda ./holder hold pile hold hold hold
    same "$(last zombis) $(last descriptores) $(last repetidos)" "12 $((descriptors + 13)) 12"
    matches 'repetido="/SYSV.*repetido_ocupa=12288 KiB'
    matches 'tamaño=12288 KiB.*nombre="/memfd:pile' "$(level archivos)"
}

# bats test_tags=slow
@test "memoria: copies after fork and LazyFree are levels, and a child's account has what it inherited" {
    counts_pages
    support holder
    record ./holder touch hold copy
    about tamaño $BLOCK "$(level copias)"
    about heredada $BLOCK "$(grep 'cuenta 2:' <<<"$output")"
    about PSS $((2 * BLOCK)) "$(phase pico)"
    record ./holder lazy hold hold
    between "$(value tamaño "$(level perezosa)")" $((BLOCK - 2048)) $BLOCK
}

@test "memoria: the probe's pages are reported apart" {
    support holder
    record ./holder hold
    between "$(value sonda "$(phase pico)")" 4 4096
    same "$(value compartida "$(phase pico)")" 0
    lacks sonda "$(phase mapeos)"
}

@test "memoria: an account has the peak that no sample saw" {
    support holder
    record ./holder hold blind hold
    about pico $BLOCK "$(phase cuentas)"
    between "$(last privada)" 1 1024
}

# bats test_tags=slow
@test "memoria: every process has an account, unless it was brief" {
    target sleepers 200
    record --duracion 0.2 --pid "$pid"
    same "$(phase cuentas | grep -c 'seguía=1')" 201
    has detenido=1
    record sh -c 'for i in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16; do sleep 0.04; done'
    between "$(phase cuentas | grep -c ' nombre=')" 1 4
}

@test "memoria: warns when the samples missed the peak, and only then" {
    summary hold blind hold
    about registrado $BLOCK
    about muestreado 1024
    has "Aviso: las muestras no vieron el pico"
    summary touch hold free hold
    about muestreado $BLOCK
    about PSS $BLOCK
    lacks Aviso
}

@test "memoria: a command that no sample saw has NA, not 0" {
    run -0 "$SCRIPT" --intervalo 1000 -- true
    matches 'muestreado=(NA.*causa=|[1-9])'
    matches 'PSS=(NA.*causa=|[1-9])'
}

@test "memoria: leaves the command its input, output, environment, signals and status" {
    # shellcheck disable=SC2016 # for the command's shell
    probe='cat; echo "$TMP $LIB $pid" "$@"; echo oops >&2; grep -E "^Sig(Ign|Blk)" /proc/self/status; ls /proc/self/fd; exit 7'
    export TMP=a LIB=b pid=c
    run -7 --separate-stderr sh -c "$probe" sh --ayuda '* x' <<<hello
    bare=$output
    run -7 --separate-stderr "$SCRIPT" -- sh -c "$probe" sh --ayuda '* x' <<<hello
    same "${output%%$'\n\nFASE: ejecución'*}" "$bare"
    has oops "${stderr:?}"
    has estado=7
    run -139 "$ROOT/lab13/monitor" --resumen -- sh -c 'kill -SEGV $$'
    has 'señal="SEGV"'
    run -127 "$SCRIPT" -- ./absent
    same "$output" "memoria.sh: ./absent: no existe"
}

@test "memoria: Ctrl-C ends the command and reports what it has" {
    support holder
    in_session "$SCRIPT" -- ./holder touch hold ready
    eventually test -e ready
    kill -INT -- -$!
    exits 130 $!
    about muestreado $BLOCK "$(<out)"
    same "$(tail -n1 out)" FIN
    nobody_in $! R,S,D
}

# bats test_tags=slow
@test "memoria: TERM and HUP end the whole tree, and what was measured is saved and printed" {
    support holder
    for signal in TERM HUP; do
        rm -rf ready resultados
        "$SCRIPT" -- sh -c 'sleep 77 & echo $! >sleeper; exec ./holder touch hold ready' >out 3>&- &
        started+=($!)
        eventually test -e ready
        kill -$signal $!
        exits $((128 + $(kill -l $signal))) $!
        about muestreado $BLOCK "$(<out)"
        lacks "siguen vivos" "$(<out)"
        same "$(tail -qn1 out resultados/memoria-sh.txt | xargs)" "FIN FIN"
        is_gone "$(<sleeper)"
    done
}

@test "memoria: TERM ends a watch of --pid with its report, and not the process" {
    target chain 0
    "$SCRIPT" --pid "$pid" >out 3>&- &
    started+=($!)
    eventually is_watching $!
    kill $!
    exits 143 $!
    matches 'muestreado=[1-9]' "$(<out)"
    is_alive "$pid"
}

@test "memoria: a closed pipe loses nothing" {
    "$SCRIPT" -- seq 1000000 2>errors | head -n1
    same "$(tail -n1 resultados/memoria-seq.txt)" FIN
}

@test "memoria: --pid agrees with smaps and status, and leaves the process alone" {
    counts_pages
    target threads
    run -0 "$ROOT/lab13/monitor" --resumen --pid "$pid" --muestras 3
    peak=$(phase pico)
    field() { awk -v key="$1:" '$1 == key { sum += $2 } END { print sum }' "/proc/$pid/$2"; }
    same "$(value muestreado "$peak") $(value anónima "$peak") $(value virtual "$peak")" \
        "$(field VmRSS status) $(field RssAnon status) $(field VmSize status)"
    same "$(value RSS "$(phase mapeos)")" "$(field Rss smaps)"

    in_session "$SCRIPT" --pid "$pid"
    eventually is_watching $!
    kill -INT -- -$!
    wait $!
    has "muestreado=$(field VmRSS status) KiB" "$(<out)"
    is_alive "$pid"
}

# bats test_tags=slow
@test "memoria: a program's name stays text in the report, the file names and the plot" {
    need gnuplot
    # shellcheck disable=SC2016 # must not expand
    name=$'a`touch x`$(touch x)"<b>&;\e[1m\n@y'
    support holder
    mv holder "$name"
    run -0 "$SCRIPT" -- "./$name" hold
    lacks $'\e'
    same "$(find . -name x)" ""
    lacks '<b>' "$(cat resultados/memoria-a_*.svg)"
    "$ROOT/scripts/tabla.sh" resultados/memoria-a_*.txt >/dev/null
}

# bats test_tags=slow
@test "memoria: bad usage is named before anything runs" {
    refuses() { run -2 "$SCRIPT" "${@:2}" && has "$1"; }
    refuses "falta qué medir"
    refuses "falta qué medir" --
    refuses "--otra" --otra touch ran
    refuses "--sin-sonda" --quien --sin-sonda touch ran
    refuses "--sin-sonda" --heap --sin-sonda touch ran
    refuses "--intervalo" --heap --intervalo 5 touch ran
    refuses "--archivo" --archivo record touch ran
    refuses "--archivo" --archivo record --duracion 1
    refuses "--archivo" --archivo
    refuses "no los dos" --pid 1 -- touch ran
    refuses "no sirve con --pid" --heap --pid 1
    refuses "no sirve con --pid" --quien --pid 1
    refuses "número de segundos" --duracion 0 -- touch ran
    refuses "número de segundos" --duracion 2x -- touch ran
    refuses "número entero" --intervalo x -- touch ran
    refuses "--intervalo" --intervalo 0 -- touch ran
    refuses "el proceso no existe" --pid 4194304
    touch resultados
    refuses "no se puede escribir" -- touch ran
    same "$(ls)" resultados
}
