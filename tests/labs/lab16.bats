#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab16/mapa
ESC=$'\e'

# pages MODE MIB: starts tests/support/pages.c as $pid, with its region at $base.
pages() {
    [[ -x pages ]] || support pages
    settled ./pages "$@"
    base=$id
}

needs_scan() { printf '6.7\n%s\n' "$(uname -r)" | sort -CV || skip "PAGEMAP_SCAN came with Linux 6.7"; }

# A shell in a real terminal, with a tmux server of its own that teardown kills.
term() { LC_ALL=C.UTF-8 tmux -f /dev/null -S "$BATS_TEST_TMPDIR/s" "$@"; }
terminal() {
    need tmux
    ln -s "$LAB" mapa
    term new-session -d -x "$1" -y "$2" env -u NO_COLOR 'PS1=$ ' HISTFILE= bash --norc 3>&- 8>&-
    started+=("$(term display-message -p '#{pid}')")
    eventually shows '^\$'
}
enter() { term send-keys "$1" Enter; }
screen() { term capture-pane -p "$@"; }
shows() { matches "$1" "$(screen)"; }
hides() { lacks "$1" "$(screen)"; }
cells() { screen | grep -E '^[#=.*]+$' | fold -w2 | grep -cxF -- "$1" || true; }
modes_are() { same "$(term display-message -p '#{alternate_on} #{cursor_flag} #{wrap_flag} #{history_size}')" "$1"; }
is_restored() { modes_are "0 1 1 0"; }
follower() { pgrep -xP "$(term display-message -p '#{pane_pid}')" mapa; }
naps() { awk '/^voluntary_ctxt/ { print $2 }' "/proc/$(follower)/status"; }
napped() { (($(naps) >= $1)); }
skip_frames() { eventually napped $(($(naps) + $1)); }

@test "lab16: every mapping's counts are those of smaps" {
    counts_pages
    needs_scan
    for mode in thirds forked huge; do
        pages $mode 6
        run -0 "$LAB" "$pid"
        # Other processes come and go on the libraries' pages, so USS is compared where all is anonymous.
        awk -v kib=$((PAGE / 1024)) '/^[0-9a-f]+-/ { sub(/-.*/, "", $1); sub(/^0+/, "", $1); at = $1; skip = /vsyscall/; anon = NF == 5 }
            { field[$1] = $2 / kib }
            /^VmFlags/ && !skip { print at, field["Size:"], field["Rss:"], field["Swap:"], anon ? field["Private_Clean:"] + field["Private_Dirty:"] : "-" }' \
            "/proc/$pid/smaps" >theirs
        awk -F '[ =;:]+' '/^mapeo/ { print $2, $4, $6 - $10, $12, /\[anónimo\]/ ? $8 : "-" }' <<<"$output" | diff - theirs
        same "$(value presentes "$(grep ^total <<<"$output")")" "$(awk -F '[ =;:]+' '/^mapeo/ { n += $6 } END { print n }' <<<"$output")"
    done
}

@test "lab16: pages that were only read are present, and named as the zero page" {
    counts_pages
    needs_scan
    pages thirds 3
    third=$((1048576 / PAGE))
    for address in "$base" "${base^^}" "$(printf %x-ffff $((base + PAGE + 1)))"; do
        run -0 "$LAB" --mapeo "$address" "$pid"
        has "total: páginas=$((3 * third)); presentes=$((2 * third)); exclusivas=$third; ceros=$third; swap=0"
    done
    lacks "$ESC"
    "$ROOT/scripts/tabla.sh" --csv <(echo "$output") | grep -q ",total,ceros,$third,"
}

@test "lab16: of 1 TiB it reads only what holds pages, and loses none" {
    counts_pages
    needs_scan
    for mode in reserved sparse; do
        pages $mode 1048576
        run -0 bash -c '"$@" && sed -n "s/^rchar: /read=/p" /proc/$$/io' bash "$LAB" --mapeo "$base" "$pid"
        between "$(value read)" 1 1000000 # all of its pagemap is 2 GiB
        [[ $mode == sparse ]] || has "presentes=0;"
    done
    has "presentes=3; exclusivas=2; ceros=1;"
    has "[................0...............#.............................#.]"
}

# bats test_tags=slow
@test "lab16: without PAGEMAP_SCAN it still passes, and what it cannot know is NA" {
    counts_pages
    needs_scan
    edit labs/lab16/escaneo.c "s/'f', 16/'f', 116/"
    run -1 "$KIT/scripts/comprobar.sh" lab16
    matches '^FALTA .*región.ceros = NA'
    edit scripts/instrumentos/entorno/contadores.c "s/'f', 16/'f', 116/"
    run -0 "$KIT/scripts/comprobar.sh" lab16
    "$KIT/labs/lab16/medir.sh" --mib 2 >saved
    matches 'ceros=NA.*causa=' "$(<saved)"
    run -0 "$KIT/scripts/comprobar.sh" lab16 saved
    pages thirds 3
    run -0 "$KIT/lab16/mapa" --mapeo "$base" "$pid"
    matches 'ceros=NA.*causa="antes de Linux 6.7'
    pages reserved 1048576
    run -0 "$KIT/lab16/mapa" "$pid"
    matches 'presentes=NA.*16 GiB'
    matches '^total.*parcial=1'
}

@test "lab16: what it cannot draw is refused with its cause" {
    refuses() {
        run -1 --separate-stderr "$LAB" "${@:2}"
        has "$1" "${stderr-}"
        same "$output" ""
    }
    target zombie
    refuses "falta el PID"
    refuses "el PID debe ser" 12x
    refuses "sobra el argumento" "$pid" "$pid"
    refuses "no existe" 4194304
    refuses zombi --seguir "$id"
    for address in "" xyz -1 0x 12g4 11112222333344445; do refuses hexadecimal --mapeo "$address" "$pid"; done
    refuses "ningún mapeo" --mapeo 10 "$pid"
    cp "$LAB" mapa
    target private
    run -1 as_user ./mapa "$pid"
    has "sin permiso"
}

@test "lab16: it needs no root, and reads a process whose main thread has left" {
    counts_pages
    cp "$LAB" mapa
    run -0 as_user sh -c './mapa $$; true'
    matches '^total.*presentes=[1-9]'
    target leaderless
    eventually is_gone "$pid"
    run -0 "$LAB" "$pid"
    between "$(value exclusivas "$(grep ^total <<<"$output")")" $((8388608 / PAGE)) $((12582912 / PAGE))
}

@test "lab16: the pause offers it, and into a file it writes a frame for each change" {
    counts_pages
    paused "$ROOT/lab07/fases_memoria" --mib 4
    has "lab16/mapa --seguir $pid" "$(<paused.txt)"
    advance
    advance
    "$LAB" --seguir --mapeo "$(sed -n 's/^Base del mapeo: //p' paused.txt)" "$pid" >frames 3>&- 8>&- &
    watcher=$!
    started+=("$watcher")
    eventually grep -q 'total.*presentes=0' frames
    advance
    eventually grep -qE '\[.*#\*\.{32}\]' frames
    exec 8>&-
    wait "$watcher"
    has "El proceso $pid terminó." "$(<frames)"
    same "$(tail -n1 frames)" FIN
    lacks "$ESC" "$(<frames)"
}

@test "lab16: the pause offers it again when the process to watch is another" {
    paused "$ROOT/lab03/compartir"
    advance
    advance
    same "$(grep -o 'seguir.*' paused.txt | xargs)" "seguir $(value PID "$(<paused.txt)") seguir $pid"
}

# bats test_tags=slow
@test "lab16: in a terminal the region fills and empties in place, marked, and without colour if asked" {
    counts_pages
    paused "$ROOT/lab07/fases_memoria" --mib 64
    advance
    advance
    terminal 81 24
    enter "NO_COLOR=1 ./mapa --seguir $pid"
    eventually shows "64 MiB presentes=0 .*"
    eventually shows "Ctrl-C"
    shows "## exclusiva +== compartida +aa archivo +00 ceros +ss swap +\.\. ausente"
    all=$(cells ..)
    between "$all" 400 960
    advance
    half_is() { same "$(($(cells "$1") + $(cells "${2:-none}")))" $((all / 2)); }
    eventually half_is '#*' '##'
    half_is ..
    between "$(cells '#*')" 1 $((all / 2))
    advance
    eventually shows "presentes=$((67108864 / PAGE)) "
    skip_frames 3 # changes in consecutive frames are marked as one, and these would cancel out
    same "$(cells ..)" 0
    advance
    eventually shows "64 MiB presentes=0 "
    skip_frames 2
    same "$(cells '.*')" "$all"
    same "$(screen | grep -c '^PID')" 1
    eventually modes_are "1 0 1 0"
    lacks "$ESC" "$(screen -e)"

    exec 8>&-
    eventually shows "El proceso $pid terminó"
    is_restored
    hides presentes
}

@test "lab16: copy on write splits the region in two colours" {
    counts_pages
    paused "$ROOT/lab03/compartir"
    advance
    terminal 100 30
    enter "./mapa --seguir $pid"
    eventually shows "32 MiB presentes=$((33554432 / PAGE)) exclusivas=0 "
    advance
    eventually shows "32 MiB presentes=$((33554432 / PAGE)) exclusivas=$((8388608 / PAGE)) "
    eventually shows '^█▀█ +▀▀█ █ █ ' # the tops of 8 and 24
    is_painted() { matches "$1" "$(screen -e | grep -v Ctrl-C)"; }
    eventually is_painted "48;5;39m●"
    eventually is_painted "48;5;220m ▕ ▕"
}

# bats test_tags=slow
@test "lab16: it fits the terminal as that is resized" {
    pages written 8
    terminal 80 24
    enter "NO_COLOR=1 ./mapa --seguir $pid"
    for size in 200x60 40x12 132x28 30x6 80x24; do
        term resize-window -x "${size%x*}" -y "${size#*x}"
        fits() {
            matches "^PID $pid" "$(screen | head -n1)" && shows "a medias" &&
                shows "^(#[#*.]){$(((${size%x*} - 1) / 2))}$"
        }
        eventually fits
    done
}

# bats test_tags=slow
@test "lab16: the terminal comes back after Ctrl-C, Ctrl-Z and signals" {
    pages written 1
    terminal 80 50
    for ending in C-c:130 TERM:143 HUP:129 USR1:138; do
        enter "./mapa --seguir $pid"
        eventually shows Ctrl-C
        if [[ $ending == C-* ]]; then
            term send-keys C-z
            eventually is_restored
            eventually shows 'Stopped|Detenido'
            enter fg
            eventually shows Ctrl-C
            term send-keys C-c
        else
            kill -"${ending%:*}" "$(follower)"
        fi
        eventually is_restored
        enter 'echo "status=$?"'
        eventually shows "status=${ending#*:}"
        hides presentes
    done
}

@test "lab16: one frame stays on the screen, and names in it stay text" {
    support target
    name=$'a\e[2Jb\e[31m'
    cp target "$name"
    settled "./$name" chain 0
    terminal 120 30
    enter "NO_COLOR=1 ./mapa --mapeo $(head -n1 "/proc/$pid/maps" | cut -d- -f1) $pid"
    eventually shows "1 de 1 mapeos"
    same "$(screen | grep -cF 'a\x1b[2Jb\x1b[31m')" 2
    eventually is_restored
    lacks "$ESC" "$(screen -e)$("$LAB" "$pid")"
}

@test "lab16: the wrong bit for exclusive gets MAL" {
    wrong lab16/mapa.c 's/1ULL << 56/1ULL << 63/' "tras fork > región.exclusivas"
}

# bats test_tags=slow
@test "lab16: leaving out the zero page gets MAL" {
    needs_scan
    wrong lab16/escaneo.c 's/= ENTRADA_DE_CEROS/= 0/' "solo leída > región.presentes"
}

# bats test_tags=slow
@test "lab16 wrong: the file's bit, and stopping at a hole" {
    wrong lab16/mapa.c 's/1ULL << 61/1ULL << 60/' 'un archivo > dibujo'
    wrong lab16/mapa.c 's/= saltar_hueco.*/= zona->fin;/' 'con huecos > región.presentes'
}

# bats test_tags=slow
@test "lab16 wrong: a library's pages, the edges of a hole, and a second run of zeros" {
    wrong lab16/mapa.c "s/permisos\[3\] == 'p'/permisos[1] == 'w'/" 'un archivo > dibujo'
    wrong lab16/mapa.c 's/return DE_ARCHIVO/return entrada \& BIT_EXCLUSIVA ? DE_ARCHIVO : COMPARTIDA/' 'un archivo > dibujo'
    wrong lab16/mapa.c 's/saltar_hueco\(pagemap, pagina/& + 1/' 'con huecos > región.presentes'
    wrong lab16/escaneo.c '/cuesta menos leerlo/{n;s/desde/fin/}' 'con huecos > región.presentes'
    needs_scan
    wrong lab16/escaneo.c 's/i < hallados/& \&\& i < 1/' 'con huecos > región.ceros'
}

# bats test_tags=slow
@test "lab16 wrong: the total, half-filled cells and --seguir" {
    map=scripts/instrumentos/mapa
    edit $map/censo.c 's/total->presentes \+=/total->presentes =/'
    edit $map/casillas.c 's/a_medias = mayor > 0/a_medias = mayor > 1/'
    edit $map/visor.c 's/cambio = !censo_igual.*/cambio = true;/'
    run -1 "$KIT/scripts/comprobar.sh" lab16
    for row in 'todo el proceso > total.presentes' 'con huecos > dibujo' 'con --seguir > seguir.'; do has "MAL     $row"; done
}

# bats test_tags=slow
@test "lab16: the check shows the program's own complaint, once" {
    "$ROOT/scripts/nuevo.sh" lab16
    sed -i 's/"pagemap"/"pagemaps"/' trabajo/lab16/mapa.c
    run -1 "$ROOT/scripts/comprobar.sh" trabajo/lab16
    same "$(grep -c '^mapa: este kernel no tiene /proc/PID/pagemap' <<<"$output")" 1
}
