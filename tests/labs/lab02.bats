#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab02/residencia

@test "lab02: passes its ranges, and time counts the same major faults" {
    counts_pages
    passes lab02 --mib 8
    run -0 env time -f %F -o faults "$LAB"
    last=$(value majflt "$(grep majflt <<<"$output" | tail -n1)")
    between "$(<faults)" "$last" $((last + 16))
}

@test "lab02: on tmpfs it says so, and the cold rows are omitted" {
    counts_pages
    [[ $(stat -f -c %T /dev/shm) == tmpfs ]] || missing "/dev/shm is not a tmpfs"
    TMPDIR=/dev/shm run -0 "$LAB"
    has "no llegó a enfriarse"
    TMPDIR=/dev/shm run -0 "$ROOT/scripts/comprobar.sh" lab02
    has "OMITIDA archivo frío > Δmajflt: requiere cache_fria"
}

# bats test_tags=slow
@test "lab02: goes on without MADV_FREE or a temporary folder" {
    run -0 kernel_lacks madv_free "$ROOT/scripts/comprobar.sh" lab02
    has "OMITIDA MADV_FREE > LazyFree"
    TMPDIR=/absent run -0 "$LAB"
    has "Sin archivo temporal"
}

@test "lab02: its file has no name, so a kill leaves nothing" {
    paused "$LAB" --mib 1
    for _ in 1 2 3 4 5 6; do advance; done
    has "$TMPDIR/#" "$(<"/proc/$pid/maps")"
    kill -KILL "$pid"
    same "$(ls -A "$TMPDIR")" ""
}

@test "lab02 wrong: MADV_DONTNEED for MADV_FREE" {
    wrong lab02/residencia.c 's/bytes, MADV_FREE/bytes, MADV_DONTNEED/' 'MADV_FREE > privada.Rss'
}

# bats test_tags=slow
@test "lab02 wrong: the shared region is private" {
    wrong lab02/residencia.c 's/MAP_SHARED \| MAP_ANON/MAP_PRIVATE | MAP_ANON/' 'compartida > ΔRssShmem'
}

# bats test_tags=slow
@test "lab02 wrong: read-ahead is left on" {
    has cache_fria=1 "$("$ROOT/lab00/entorno")" || missing "TMPDIR cannot drop its cache"
    wrong lab02/residencia.c 's/ARCHIVO, MADV_RANDOM/ARCHIVO, MADV_NORMAL/' 'archivo frío > Δmajflt'
}

# bats test_tags=slow
@test "lab02 wrong: the stack's size printed as page tables" {
    wrong lab02/residencia.c 's/status\("VmPTE"\)/status("VmStk")/' 'solo leída > ΔVmPTE'
}

@test "lab02: an empty TMPDIR is an unset one, for the lab and for its probe" {
    same "$(TMPDIR='' "$ROOT/lab00/entorno" | grep temporal=)" "$(env -u TMPDIR "$ROOT/lab00/entorno" | grep temporal=)"
    TMPDIR='' run -0 "$LAB" --mib 1
    has "FASE: archivo caliente"
}

@test "lab02: a filesystem cannot compress its file" {
    paused "$LAB" --mib 1
    for _ in 1 2 3 4 5 6; do advance; done
    file=$(find "/proc/$pid/fd" -lname "$TMPDIR/#*")
    between "$(head -c 131072 "$file" | gzip | wc -c)" 131072 132000
}
