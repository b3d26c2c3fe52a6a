#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab13/monitor

# watch ARG...: the monitor in the background as $monitor, logging to ./log.
watch() {
    "$LAB" --salida log "$@" 3>&- &
    monitor=$!
    started+=("$monitor")
    eventually samples 1
}
samples() { (($(grep -c '^FASE: t=' log) >= $1)); }

capture() {
    mkdir proc
    printf '%s kB\n' 'MemTotal: 900' 'MemFree: 100' 'SwapCached: 1' 'Cached: 300' 'Slab: 20' >proc/meminfo
    printf '%s\n' 'pgfault 1000' 'pgmajfault 7' 'workingset_refault 3' >proc/vmstat
    printf '8 0 %s 1 0 2 3 0 0 0 0\n' sda sda1 sda10 sdaa nvme0n1 nvme0n1p1 nvme0n10 dm-0 md0 loop1 zram0 >proc/diskstats
}

@test "lab13: five lines, with partitions and stacked devices counted once" {
    capture
    run -0 "$LAB" --proc proc --muestras 1
    same "$(phase 't=0.000 s')" '  memoria: libre=100 KiB; total=900 KiB
  slab: Slab=20 KiB
  caché: Cached=300 KiB; relecturas=3
  fallos: todos=1000; mayores=7
  disco: lecturas=4; bytes=4096 B; ms=12'
    rm proc/diskstats
    run -0 "$LAB" --proc proc --intervalo 1
    has 'disco: lecturas=NA'
    has "muestras=5"
}

@test "lab13: an NVMe disk and its paths count once, whichever of them the kernel charges" {
    capture
    reads() {
        printf '259 0 %s %s 0 8 1 0 0 0 0\n' "$@" >proc/diskstats
        value lecturas "$("$LAB" --proc proc --muestras 1 | grep disco:)"
    }
    same "$(reads nvme0c0n1 1000 nvme0n1 1000 nvme0n1p1 1000)" 1000
    same "$(reads nvme0c0n1 1000 nvme0n1 0 nvme0n1p1 0)" 1000
    same "$(reads nvme0c0n1 600 nvme0n1 1000 nvme0n1p1 1000 nvme0c33n1 400)" 1000
    same "$(reads nvme1c1n1 1000 nvme1n1 1000 nvme1n10 20 nvme11n1 3)" 1023
}

# bats test_tags=slow
@test "lab13: two PIDs with one address space count once, and an orphan is still the command's" {
    support holder
    for steps in "touch vfork" "touch clone" "orphan touch hold"; do
        read -ra steps <<<"$steps"
        run -0 "$LAB" --intervalo 5 --pss -- ./holder "${steps[@]}"
        between "$(value muestreado)" 32000 39000
        between "$(grep -oE 'PSS=[0-9]+' <<<"$output" | cut -d= -f2 | sort -n | tail -n1)" 32000 39000
    done
}

# bats test_tags=slow
@test "lab13: the plot shows RSS when there is a process" {
    need gnuplot
    "$LAB" --intervalo 1 --muestras 3 --pid $$ >process
    "$LAB" --intervalo 1 --muestras 3 >machine
    run -0 "$ROOT/scripts/graficar.sh" --formato texto lab13 process
    has "suma de RSS"
    run -0 "$ROOT/scripts/graficar.sh" --formato texto lab13 machine
    lacks RSS
}

@test "lab13: a rate uses the time that really passed, and a counter that falls is NA" {
    capture
    watch --proc proc --intervalo 20 --muestras 100000
    freeze "$monitor"
    sed -i 's/pgfault 1000/pgfault 501000/; s/pgmajfault 7/pgmajfault 2/' proc/vmstat
    sleep 0.3
    kill -CONT "$monitor"
    eventually grep -q '(+500000)' log
    kill -INT "$monitor"
    wait "$monitor"
    output=$(<log)
    matches 'todos=501000 \(\+500000\).*mayores=NA; mayores_por_s=NA; causa="el contador retrocedió"'
    burst=$(grep ráfaga log)
    awk -v rate="$(value todos_por_s "$(grep '(+500000)' log)")" -v from="$(value desde "$burst")" -v to="$(value hasta "$burst")" \
        'BEGIN { exit !(500000 / rate > to - from - 0.002 && 500000 / rate < to - from + 0.002) }'
}

# bats test_tags=slow
@test "lab13: memory stays flat, and a kill leaves whole samples" {
    target chain 2
    watch --intervalo 4 --pid "$pid"
    eventually samples 100
    early=$(grep -E '^(VmSize|RssAnon)' "/proc/$monitor/status")
    for count in {200..1000..100}; do eventually samples "$count"; done
    same "$(grep -E '^(VmSize|RssAnon)' "/proc/$monitor/status")" "$early"
    freeze "$monitor" # KILL alone can cut even one write, where it crosses a page
    kill -KILL "$monitor"
    wait "$monitor" || true
    matches '^  (proceso|cgroup): ' "$(tail -n1 log)"
    "$ROOT/scripts/tabla.sh" --csv log >/dev/null
}

@test "lab13: late wake-ups add no drift over 1,000 samples" {
    capture
    kernel_lacks punctuality "$LAB" --proc proc --muestras 1000 >log
    same "$(grep '^FASE: t=' log)" "$(seq -f 'FASE: t=%g.000 s' 0 999)"
}

@test "lab13: keeps the faults of waited-for children, as time counts them" {
    run -0 "$LAB" --intervalo 10 --pss --salida log -- env time -f %R -o faults "$ROOT/lab07/fases_memoria"
    has "FASE: inicio"
    lacks "FASE: t="
    between "$(value minflt "$(grep proceso: log | tail -n1)")" "$(<faults)" $(($(<faults) + 500))
    matches 'proceso: RSS=[0-9]+ KiB.*suma.*PSS=[0-9]+' "$(<log)"
}

@test "lab13: --pid sums the tree as ps sees it, and stops when it ends" {
    counts_pages
    target chain 3
    run -0 "$LAB" --pid "$pid" --muestras 1
    has "procesos=4"
    tree=$pid
    for _ in 1 2 3; do tree+=,$(pgrep -P "${tree##*,}"); done
    same "$(value RSS)" "$(ps -o rss= -p "$tree" | awk '{ sum += $1 } END { print sum }')"
    target chain 0 # children would outlive it by an instant, and be in the last sample
    watch --pid "$pid" --intervalo 10
    kill "$pid"
    wait "$monitor"
    has 'causa="el proceso ya terminó"' "$(<log)"
    run -1 "$LAB" --pid 4194304
    has "el proceso no existe"
}

@test "lab13: never follows a reused number" {
    capture
    mkdir proc/10
    echo '10 (first) S 1 1 1 0 -1 0 5 0 0 0 0 0 0 0 20 0 1' >proc/10/stat
    watch --proc proc --pid 10 --intervalo 10
    freeze "$monitor"
    rm -r proc/10 && mkdir proc/10
    echo '10 (stranger) S 1 1 1 0 -1 0 777 0 0 0 0 0 0 0 20 0 1' >proc/10/stat
    kill -CONT "$monitor"
    wait "$monitor"
    lacks minflt=777 "$(<log)"
}

@test "lab13: a child that /proc hides makes the totals partial" {
    target chain 0
    capture # as under hidepid=2: the child is alive, and its folder shows nothing
    mkdir -p proc/10/task/10 "proc/$pid"
    cp "$ROOT"/labs/lab13/proc/10/* proc/10
    hiding() { sh -c 'ln -sfn $$ proc/self; exec "$0" --proc proc --pid 10 --muestras 1 "$@"' "$LAB" "$@"; }
    : >proc/10/task/10/children
    run -0 hiding
    lacks parcial
    echo "$pid " >proc/10/task/10/children
    run -0 hiding
    matches 'proceso: RSS=300 .*parcial=1'
    matches 'pico: muestreado=300 .*parcial=1'
    run -0 hiding --resumen
    matches 'muestreado=300 .*parcial=1'
    rm proc/10/task/10/children # a kernel that does not list children
    run -0 hiding
    has parcial=1
}

@test "lab13: passes on the command's status" {
    run -3 "$LAB" -- sh -c 'exit 3'
    run -139 "$LAB" -- sh -c 'kill -SEGV $$'
    run -127 "$LAB" -- ./absent
    run -4 "$LAB" --muestras 1 -- sh -c 'sleep 0.1; exit 4'
}

@test "lab13: a signal ends the command and still prints the summary" {
    watch -- sleep 600
    child=$(pgrep -P "$monitor")
    kill -TERM "$monitor"
    exits 143 "$monitor"
    has "FASE: resumen" "$(<log)"
    is_gone "$child"
}

@test "lab13: never overwrites a log" {
    echo mine >log
    run -1 "$LAB" --salida log -- touch ran
    has "ya existe"
    same "$(cat log)$(ls)" minelog
}

@test "lab13: accounts for a burst of known size" {
    run -0 "$ROOT/scripts/comprobar.sh" lab13
}

@test "lab13 wrong: totals taken for deltas" {
    wrong lab13/monitor.c 's/cambio = restar\(ahora, antes\)/cambio = ahora/' 'resumen > fallos'
}

# bats test_tags=slow
@test "lab13 wrong: only major faults are counted" {
    wrong lab13/muestra.c 's/sumar\(muestra\.consumo.minflt,/sumar(0,/' 'resumen > fallos'
}
