#!/usr/bin/env bats
# What needs swap is proved in a guest: tests/proofs/guest.sh.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab17/intercambio
SOURCE=lab17/intercambio.c
RECORDED=$ROOT/labs/lab17/grabada.txt

can_evict() { "$ROOT/lab00/entorno" | grep -q expulsar=1 || missing "TMPDIR is not on a disk"; }

# "clean anonymous-or-swapped" KiB of the mapped file, as the kernel tells another process.
from_outside() {
    awk '/ rw-p .*\(deleted\)$/ { inside = 1 } !inside { next } /^Private_Clean:/ { clean = $2 }
        /^(Anonymous|Swap):/ { copies += $2 } /^VmFlags/ { print clean, copies; exit }' "/proc/$pid/smaps"
}

@test "lab17: smaps and ps, read from outside, confirm the file's paused phases" {
    counts_pages
    can_evict
    paused "$LAB" --mib 4
    same "$(from_outside)" "4096 0"
    for expected in "3072 1024" "0 1024"; do
        advance
        same "$(from_outside)" "$expected"
    done
    before=$(ps -o maj_flt= -p "$pid")
    advance
    same "$(from_outside)" "3072 1024"
    same $(($(ps -o maj_flt= -p "$pid") - before)) $((3072 * 1024 / PAGE))
}

# bats test_tags=slow
@test "lab17: passes its ranges, on a disk, on tmpfs and with no temporary file" {
    for folder in "$TMPDIR" /dev/shm /no/such/folder; do
        TMPDIR=$folder run -0 "$ROOT/scripts/comprobar.sh" lab17
    done
    has "OMITIDA archivo leído > región.Anonymous: requiere temporal"
}

@test "lab17: the recorded run says that it is one, and meets every row" {
    has "Ejecución grabada" "$(head -n1 "$RECORDED")"
    run -0 "$ROOT/scripts/comprobar.sh" lab17 "$RECORDED"
    has " 0 omitidas"
}

@test "lab17: only the report excuses a run in which nothing was swapped" {
    [[ $(wc -l </proc/swaps) == 1 ]] || skip "this machine has swap"
    passes lab17 --mib 2
    has "OMITIDA anónima expulsada > región.Swap: requiere swap"
    has "grabada.txt" "$(<saved)"
    sed -i 's/swap=0.*/swap=1/' report
    run -1 "$ROOT/scripts/comprobar.sh" --entorno report lab17 saved
    has "MAL     anónima expulsada > región.Swap = 0"
}

@test "lab17 wrong: MADV_DONTNEED for MADV_PAGEOUT" {
    wrong $SOURCE 's/bytes, MADV_PAGEOUT/bytes, MADV_DONTNEED/' 'anónima releída > región.intactas = 0'
}

# bats test_tags=slow
@test "lab17 wrong: the file mapped shared" {
    wrong $SOURCE 's/MAP_PRIVATE, fd/MAP_SHARED, fd/' 'un cuarto escrito > región.Anonymous = 0'
}

# bats test_tags=slow
@test "lab17 wrong: MADV_COLD for MADV_PAGEOUT" {
    can_evict
    wrong $SOURCE 's/bytes, MADV_PAGEOUT/bytes, MADV_COLD/' 'archivo expulsado > región.Private_Clean'
}

# bats test_tags=slow
@test "lab17 wrong: the notice about swap, inverted" {
    wrong $SOURCE 's/swap == 0/swap != 0/' 'anónima escrita > "Esta máquina no tiene swap'
}

@test "lab17: without O_TMPFILE it still has its file, which has no name" {
    cc -shared -fPIC -o no-tmpfile.so "$ROOT/tests/support/no-tmpfile.c"
    LD_PRELOAD=$PWD/no-tmpfile.so paused "$LAB" --mib 1
    has "FASE: archivo leído" "$(<paused.txt)"
    matches "$TMPDIR/memlab\..* \(deleted\)" "$(<"/proc/$pid/maps")"
    same "$(ls -A "$TMPDIR")" ""
}
