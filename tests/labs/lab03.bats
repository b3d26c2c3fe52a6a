#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab03/compartir
children() { sed -nE 's/.*; PID=([0-9]+).*/\1/p' paused.txt | sort -u | grep -vx "$pid"; }

@test "lab03: the defaults give 30, 20 and 10 MiB" {
    counts_pages
    run -0 "$LAB"
    has "proceso 2: RSS=30720 KiB; PSS=20480 KiB; USS=10240 KiB" "$(phase 'todos comparten')"
    has "proceso 2: RSS=32768 KiB; PSS=20480 KiB; USS=8192 KiB" "$(phase 'el hijo escribe un cuarto')"
    has "proceso 1: RSS=30720 KiB; PSS=30720 KiB; USS=30720 KiB" "$(phase 'queda uno solo')"
}

@test "lab03: pmap sees the printed PIDs share the region" {
    counts_pages
    paused "$LAB" --procesos 4 --privada 12 --comun 24
    same "$(children | wc -l)" 4
    for child in $(children); do
        matches ' rw-s .* 24576 +24576 +6144 ' "$(pmap -X "$child")"
    done
}

@test "lab03: no child outlives it, even if it is killed" {
    paused "$LAB" --procesos 3
    advance
    same "$(children | wc -l)" 4
    kill -KILL "$pid"
    for child in $(children); do eventually is_gone "$child"; done
}

@test "lab03: a killed child is an error, not a hang or a zero" {
    paused "$LAB"
    children | xargs kill -KILL
    exec 8>&-
    exits 1 "$pid"
    lacks FIN "$(<paused.txt)"
}

@test "lab03: refuses more than the memory available" {
    run -1 "$LAB" --procesos 256 --privada 1000000
    has "memoria disponible"
}

@test "lab03 wrong: the common region is private" {
    wrong lab03/compartir.c 's/MAP_SHARED/MAP_PRIVATE/' 'todos comparten > proceso 1.PSS'
}

@test "lab03 wrong: the children map the common region and never touch it" {
    wrong lab03/compartir.c '/region_escribir\(comun/d' 'todos comparten > proceso 1.RSS'
}

@test "lab03 wrong: the child reads instead of writing" {
    wrong lab03/compartir.c 's/region_escribir(.*HEREDADA \/ 4)/region_leer\1/' 'el hijo escribe un cuarto > proceso 1.USS'
}

@test "lab03: the commands offered at the pause look at a measured process" {
    paused "$LAB"
    has "pmap -x $(value PID "$(<paused.txt)")" "$(<paused.txt)"
}

# bats test_tags=slow
@test "lab03 wrong: every row with the first one's PID" {
    wrong lab03/compartir.c 's/"PID", pids\[i\]/"PID", pids[0]/' 'queda uno solo > suma.RSS'
}
