#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab08/leer_memoria

# capture PID PARENT NAME [FLAGS]: a process in ./proc, with one mapping of 100 KiB.
capture() {
    mkdir -p "proc/$1"
    printf '%s (%s) S %s 1 1 0 -1 %s 0 0 0 0 0 0 0 0 20 0 1\n' "$1" "$3" "$2" "${4:-0}" >"proc/$1/stat"
    mapping 1000 rw-p '' >"proc/$1/smaps"
}
mapping() {
    printf '%s-f000000 %s 00000000 00:00 0    %s\n' "$@"
    printf '%s kB\n' Rss:100 'Pss: 60' 'Pss_Anon: 7' 'Private_Clean: 5' 'Private_Dirty: 15' 'Swap: 0'
}

@test "lab08: agrees with ps on a stopped process" {
    counts_pages
    # Static, so that it shares no library page with either reader.
    support target -static
    target thread
    freeze "$pid"
    read -r rss pss uss < <(ps -o rss=,pss=,uss= -p "$pid")
    run -0 "$LAB" "$pid"
    matches "^PID $pid: RSS=[0-9]+ KiB; PSS=[0-9]+ KiB; USS=$uss KiB; Swap=0 KiB; nombre=\"target\"$"
    same "$(value RSS)" "$(pmap -X "$pid" | awk 'END { print $2 }')"
    between "$(value PSS)" $((pss - PAGE / 1024)) $((pss + PAGE / 1024)) # both map the vDSO
    lag=$((128 * $(nproc) * PAGE / 1024)) # ps takes RSS from a counter that some kernels let lag
    between "$(value RSS)" $((rss - lag)) $((rss + lag))
}

@test "lab08: a repeated PID and a thread's id count once" {
    target thread
    run -0 "$LAB" "$id" "$pid" "$pid"
    same ${#lines[@]} 2
    has "PID $pid:"
    matches "^total: RSS=$(value RSS) KiB.*procesos=1; .*RSS es una suma"
}

@test "lab08: two PIDs with one address space count once, in any order" {
    for mode in vfork clone; do
        target "$mode"
        for pids in "--arbol $pid" "$id $pid"; do
            # shellcheck disable=SC2086
            run -0 "$LAB" $pids
            matches "^PID [0-9]+: .*misma_memoria_que=($pid|$id)$"
            matches "^total: RSS=$(value RSS) KiB; PSS=$(value PSS) KiB.*procesos=2"
        done
        run -0 "$LAB" "$id" "$id"
        matches "^total: RSS=$(value RSS) KiB"
    done
    target chain 1
    run -0 "$LAB" --arbol "$pid"
    lacks misma_memoria
}

@test "lab08: a private mapping of /dev/zero is anonymous" {
    target zero
    run -0 "$LAB" --mapeos "$pid"
    between "$(value RSS "$(grep 'anónima de' <<<"$output")")" 8192 "$(awk '/^RssAnon/ { print $2 + 512 }' "/proc/$pid/status")"
}

@test "lab08: a live process that /proc hides is not said to be absent" {
    target thread
    mkdir proc # as under hidepid=2: it lists the reader alone
    hidden() { sh -c 'ln -sf $$ proc/self; exec "$0" --proc proc "$1"' "$LAB" "$1"; }
    run -1 hidden "$pid"
    has "está oculto"
    run -1 hidden 4194304
    has "no existe"
    run -1 "$LAB" --proc proc "$pid" # someone else's copy
    has "no existe"
}

@test "lab08: reads a process whose main thread has exited" {
    counts_pages
    target leaderless
    eventually grep -q ') Z ' "/proc/$pid/stat"
    run -0 "$LAB" --mapeos "$pid"
    between "$(value USS)" 8192 16384
    has "anónima de $pid"
}

@test "lab08: --arbol finds every descendant, with few descriptors, live or in a capture" {
    target chain 40
    run -0 prlimit --nofile=12 "$LAB" --arbol "$pid" "$id"
    has "procesos=41"
    same "$(value PSS "${lines[-1]}")" "$(sed -nE 's/^PID.* PSS=([0-9]+).*/\1/p' <<<"$output" | paste -sd+ | xargs -I{} sh -c 'echo $(({}))')"
    capture 10 12 root
    capture 11 10 child
    capture 12 11 loop
    capture 13 1 stranger
    run -0 "$LAB" --proc proc --arbol 10
    has "total: RSS=300 KiB; PSS=180 KiB; USS=60 KiB; Swap=0 KiB; procesos=3"
}

@test "lab08: a child that left, or whose number a stranger took, makes the total partial" {
    capture 10 1 root
    capture 11 99 stranger
    mkdir -p proc/10/task/10
    printf '11 12 ' >proc/10/task/10/children
    run -1 "$LAB" --proc proc --arbol 10
    matches '^PID 11: RSS=NA.*dejó el árbol'
    matches '^PID 12: RSS=NA'
    matches '^total: RSS=100 KiB.*parcial=1'
}

@test "lab08: holds the process, not its number" {
    capture 10 1 first
    capture 20 1 second
    mv proc/10/stat stat
    mkfifo proc/10/stat
    mapping 2000 rw-p '' >>proc/20/smaps
    "$LAB" --proc proc 10 >out &
    { mv proc/10 proc/old && mv proc/20 proc/10 && cat stat; } >proc/10/stat
    wait $!
    has 'RSS=100 KiB' "$(<out)"
}

@test "lab08: each failure has its own message, exit 1 and no zero" {
    fails() {
        run -1 "${@:2}"
        has "$1"
        lacks '=0'
    }
    for bad in abc 0 12x 99999999999 ""; do fails "no es un PID válido" "$LAB" "$bad"; done
    fails "el proceso no existe" "$LAB" 4194304
    target zombie
    fails "es un zombi" "$LAB" "$id"
    capture 2 0 kthreadd 2129984
    : >proc/2/smaps
    fails "es un hilo del kernel" "$LAB" --proc proc 2
    target private
    cp "$LAB" .
    fails "sin permiso" as_user ./leer_memoria "$pid"
    fails "absent: el archivo no existe" "$LAB" --proc absent 1
    fails "falta el PID" "$LAB"
}

@test "lab08: in a group the others are still read" {
    target zombie
    run -1 "$LAB" "$id" abc "$pid"
    matches "^PID $id: RSS=NA; PSS=NA; USS=NA; Swap=NA"
    matches "^PID $pid: RSS=[1-9]"
    matches "^total: RSS=[1-9].*procesos=1; parcial=1"
    run -1 "$LAB" "$id" 4194304
    matches "^total: RSS=NA"
}

@test "lab08: any name stays one quoted text" {
    need jq
    name=$'a) Z 1 ("\e\n; x=1'
    target name "$name"
    run -0 "$LAB" "$pid"
    same ${#lines[@]} 1
    lacks $'\e'
    same "$("$ROOT/scripts/tabla.sh" --json <<<"$output" | jq -r '.medidas[-1].valor')" "${name:0:15}"
}

@test "lab08: --mapeos sorts mappings into kinds, whatever the length of a path" {
    capture 10 1 p
    {
        mapping 2000 rw-p '[heap]'
        mapping 3000 rw-p '[stack]'
        mapping 4000 rw-s '/dev/zero (deleted)'
        mapping 5000 r-xp '[vdso]'
        mapping 6000 rw-p '[anon:mine]'
        mapping 7000 r--p "/$(printf 'Rss: 9 kB %.0s' {1..9000})"
    } >>proc/10/smaps
    run -0 "$LAB" --proc proc --mapeos 10
    has "PID 10: RSS=700 KiB"
    for kind in heap:100 pila:100 anónima:200 archivo:100 compartida:100 otros:100; do
        has "${kind%:*} de 10: RSS=${kind#*:} KiB"
    done
}

@test "lab08: SwapPss and HugeTLB stand apart, and absent fields are NA" {
    capture 10 1 p
    printf '%s kB\n' 'Swap: 40' 'SwapPss: 20' 'Shared_Hugetlb: 2048' 'Private_Hugetlb: 4096' >>proc/10/smaps
    run -0 "$LAB" --proc proc 10
    same "$output" 'PID 10: RSS=100 KiB; PSS=60 KiB; USS=20 KiB; Swap=40 KiB; nombre="p"; SwapPss=20 KiB; HugeTLB=6144 KiB'
    sed -i '/^Pss:/d' proc/10/smaps
    run -0 "$LAB" --proc proc 10
    matches 'RSS=100 KiB; PSS=NA; USS=20 KiB.*causa='
}

@test "lab08: smaps_rollup is preferred to smaps, and each of its fields is read" {
    capture 10 1 p
    printf '%s kB\r\n' 'Rss: 900' 'Pss: 500' 'Pss_Anon: 7' 'Shared_Clean: 9' 'Private_Clean: 30' 'Private_Dirty: 1' \
        'Shared_Hugetlb: 2048' 'Private_Hugetlb: 4096' 'Swap: 40' 'SwapPss: 20' >proc/10/smaps_rollup
    run -0 "$LAB" --proc proc 10
    same "$output" 'PID 10: RSS=900 KiB; PSS=500 KiB; USS=31 KiB; Swap=40 KiB; nombre="p"; SwapPss=20 KiB; HugeTLB=6144 KiB'
}

@test "lab08: a kernel whose PSS only repeats RSS is caught" {
    target thread
    run -0 kernel_lacks pss "$LAB" "$pid"
    matches 'RSS=[0-9]+ KiB; PSS=NA; USS=NA.*no reparte'
}

@test "lab08: passes its ranges" {
    run -0 "$ROOT/scripts/comprobar.sh" lab08
}

@test "lab08 wrong: RSS printed as PSS" {
    wrong lab08/leer_memoria.c 's/"PSS", kib\[PSS\]/"PSS", kib[RSS]/' 'dos procesos la comparten > compartida de'
}

# bats test_tags=slow
@test "lab08 wrong: USS without the dirty pages" {
    wrong lab08/leer_memoria.c 's/"USS", uss/"USS", kib[PRIVATE_CLEAN]/' 'región escrita > ΔPID'
}

# bats test_tags=slow
@test "lab08 wrong: RSS printed as Swap" {
    wrong lab08/leer_memoria.c 's/"Swap", kib\[SWAP\]/"Swap", kib[RSS]/' 'copia con swap > PID 10.Swap'
}
