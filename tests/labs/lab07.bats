#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab07/fases_memoria
SOURCE=lab07/fases_memoria.c
DISCARD='contenido descartado, mapeo conservado'

# "permissions size rss" of the mapping at $base, as the kernel tells another process.
from_outside() {
    awk -v start="^$base-" '$0 ~ start { mode = $2 } mode && /^Size:/ { size = $2 }
        mode && /^Rss:/ { print mode, size, $2; exit }' "/proc/$pid/smaps"
}

@test "lab07: smaps, read from outside, confirms each paused phase" {
    counts_pages
    paused "$LAB" --mib 8
    before=$(ps -o vsz= -p "$pid")
    advance
    base=$(sed -n 's/^Base del mapeo: 0x//p' paused.txt)
    same "$(from_outside)" "---p 8192 0"
    same $(($(ps -o vsz= -p "$pid") - before)) 8192
    for expected in "rw-p 8192 0" "rw-p 8192 4096" "rw-p 8192 8192" "rw-p 8192 0" ""; do
        advance
        same "$(from_outside)" "$expected"
        same "$(value Rss "$(grep VmSize paused.txt | tail -n1)")" \
            "$(awk '/^Rss:/ { print $2 }' "/proc/$pid/smaps_rollup")"
    done
    same "$(ps -o vsz= -p "$pid")" "$before"
    echo >&8
    wait "$pid"
    same "$(tail -n1 paused.txt)" FIN
}

@test "lab07: a typed word advances one phase, and the suggested commands work" {
    paused "$LAB" --mib 1
    advance "siguiente, por favor"
    same "$(grep -c ^FASE paused.txt)" 2
    run -0 sh -ec "$(grep -E '^ +(ps|pmap) ' paused.txt)"
    matches "^ *$pid "
    has "$pid:"
}

@test "lab07: at end of input it runs to the end" {
    run -0 "$LAB" pausa </dev/null
    same "$(grep -c ^FASE <<<"$output")" 7
}

@test "lab07: only the writes fault, once a page, with or without pauses" {
    counts_pages
    half=$((4 * 1024 * 1024 / PAGE))
    for mode in "" pausa; do
        run -0 "$LAB" --mib 8 $mode < <(yes)
        same "$(sed -n 's/.*minflt=[0-9]* (+\([0-9]*\)).*/\1/p' <<<"$output" | xargs)" "0 0 $half $half 0 0"
    done
}

@test "lab07: the picture shows the resident half" {
    run -0 "$LAB"
    has "[################................]" "$(phase 'primera mitad escrita')"
    has "[................................]" "$(phase "$DISCARD")"
}

@test "lab07: passes its ranges at any size" {
    counts_pages
    run -0 "$ROOT/scripts/comprobar.sh" lab07
    for mib in 1 3 129; do "$LAB" --mib $mib | "$ROOT/scripts/comprobar.sh" lab07 -; done
}

@test "lab07: passes where the kernel has no THP or no rollup" {
    counts_pages
    for feature in thp rollup; do
        kernel_lacks $feature "$LAB" >saved
        run -0 "$ROOT/scripts/comprobar.sh" lab07 saved
    done
}

@test "lab07: without smaps its figures are NA, never zero" {
    run -0 kernel_lacks smaps "$LAB"
    has 'Rss=NA; Pss=NA; causa="el archivo no existe"'
    has 'región: mapeada=NA'
}

@test "lab07: a bad --mib is named" {
    for bad in 0 -3 abc 1.5 12x "" 99999999999999999999; do
        run -1 "$LAB" --mib "$bad"
        matches "--mib .* 1 y 1048576"
        has "«$bad»"
    done
    run -1 "$LAB" --mib
    has "le falta su valor"
    run -1 "$LAB" pausar
    has "sobra el argumento «pausar»"
    run -1 "$LAB" --mib 1048576
    has "memoria disponible"
}

@test "lab07: a failed system call is named" {
    run -1 kernel_lacks mprotect "$LAB"
    has "mprotect: sin permiso"
    run -1 prlimit --as=30000000 "$LAB"
    has "mmap: memoria insuficiente"
}

@test "lab07: a failed write is named" {
    run -1 sh -c '"$0" >/dev/full' "$LAB"
    has "no queda espacio"
    mkfifo pipe
    run -1 bash -c 'exec 4<>pipe 5>pipe 4<&-; "$0" >&5' "$LAB"
    has "la tubería está cerrada"
}

@test "lab07 wrong: one page not touched" {
    wrong $SOURCE 's/size_t i = 0;/size_t i = pagina;/' 'primera mitad escrita > región.Rss'
}

@test "lab07 wrong: reads for writes" {
    wrong $SOURCE 's/inicio\[i\] = 1/(void)inicio[i]/' 'primera mitad escrita > región.Rss = 0'
}

@test "lab07 wrong: MADV_FREE for MADV_DONTNEED" {
    wrong $SOURCE 's/MADV_DONTNEED/MADV_FREE/' "$DISCARD > región.Rss"
}

@test "lab07 wrong: no munmap" {
    wrong $SOURCE 's/munmap\(region, bytes\)/0/' 'región desmapeada > región.mapeada'
}

@test "lab07 wrong: munmap as the discard" {
    wrong $SOURCE 's/madvise\(region, bytes, MADV_DONTNEED\)/munmap(region, bytes)/' "$DISCARD > región.mapeada"
}

@test "lab07 wrong: read-write from the start" {
    wrong $SOURCE 's/PROT_NONE/PROT_READ | PROT_WRITE/' 'reserva inaccesible > región.permisos'
}

@test "lab07 wrong: MAP_SHARED" {
    wrong $SOURCE 's/MAP_PRIVATE/MAP_SHARED/' 'reserva inaccesible > región.permisos'
}

# bats test_tags=slow
@test "lab07 wrong: Rss printed as Pss" {
    edit common/foto.c 's/"Pss", kib\[PSS\]/"Pss", kib[RSS]/'
    run -1 "$KIT/scripts/comprobar.sh" lab07
    has "MAL     inicio > Pss"
}

# listing [MISTAKE]: a run of a program like the course's listing, in ./listed.
listing() {
    counts_pages
    [[ -x listing ]] || support listing
    ./listing "$@" >listed
}

@test "lab07 listing: it is checked, drawn and tabulated, with no warning" {
    listing
    run -0 "$ROOT/scripts/comprobar.sh" lab07 listed
    same "$(grep -c 'listado del curso' <<<"$output")" 1
    has VmSize
    run -0 "$ROOT/scripts/comprobar.sh" --tap lab07 listed
    same "$(grep -vE '^(ok |# |1\.\.)' <<<"$output")" ""
    run -0 --separate-stderr "$ROOT/scripts/graficar.sh" --formato texto lab07 listed
    # shellcheck disable=SC2154 # run sets it
    same "$stderr" ""
    lacks VmSize
    run -0 --separate-stderr "$ROOT/scripts/tabla.sh" listed
    same "$stderr" ""
}

@test "lab07 listing: a wrong one fails in the phase of its mistake" {
    for mistake in 'reads:primera mitad' 'same-half:toda la' no-discard:contenido lazy:contenido; do
        listing "${mistake%:*}"
        run -1 "$ROOT/scripts/comprobar.sh" lab07 listed
        has "MAL     ${mistake#*:}" "$(grep -m1 ^MAL <<<"$output")"
    done
}

# bats test_tags=slow
@test "lab07 listing: it fails if it is cut at any line, lacks any line or has any figure wrong" {
    listing
    "$ROOT/scripts/entorno.sh" >report
    fails() { run -1 "$ROOT/scripts/comprobar.sh" --entorno report lab07 - < <(sed -E "$1" listed) || complain "$1"; }
    for ((n = 1; n <= $(wc -l <listed); n++)); do fails "$n,\$d"; done
    while read -r n; do fails "${n}d"; done < <(sed -nE '/=|^Base/=' listed)
    for key in maxrss minflt majflt Rss Pss Private_Clean Private_Dirty Swap; do
        for phase in reserva RW primera toda contenido región; do
            fails "/^FASE: $phase/,/^Swap/s/\b$key=[0-9]+/$key=999999/"
        done
    done
}

@test "lab07 listing: the kit's lab cannot pass for it" {
    save 2
    figures='/región: m/d; s/VmSize=[^;]*; //' end='/^FIN/d' changes='s/ \([-+0-9]*\)//g' pictures='/\[/d'
    for loss in "$end" "$figures" "$figures; $end; $changes" "$figures; $end; $pictures" \
        "$figures; $changes; $pictures" "$end; $changes; $pictures"; do
        run -1 "$ROOT/scripts/comprobar.sh" lab07 - < <(sed "$loss" saved)
        lacks listado
    done
    mkdir -p trabajo/lab07
    sed '1i #define _GNU_SOURCE 1' "$ROOT/tests/support/listing.c" >trabajo/lab07/fases_memoria.c
    run -1 "$ROOT/scripts/comprobar.sh" trabajo/lab07
}
