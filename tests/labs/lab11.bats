#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab11/leer_massif
EXAMPLE=$ROOT/labs/lab11/ejemplo.massif

# generate SEED SNAPSHOTS WIDTH DEPTH
generate() { awk -v seed="$1" -v snapshots="$2" -v width="$3" -v depth="$4" -v facts=facts -f "$ROOT/tests/support/profile.awk"; }

@test "lab11: the curve is ms_print's table" {
    need ms_print
    generate 1 20 5 3 >generated
    for profile in "$EXAMPLE" generated; do
        run -0 "$LAB" "$profile"
        same "$(sed -nE 's/^  instantánea ([0-9]+): tiempo=([0-9]+) .*; heap=([0-9]+) B; extra=([0-9]+) B; pilas=([0-9]+).*/\1 \2 \3 \4 \5/p' <<<"$output")" \
            "$(ms_print "$profile" | tr -d , | awk 'NF == 6 && /^[ 0-9]+$/ { print $1, $2, $4, $5, $6 }')"
    done
}

@test "lab11: finds the largest snapshot and owner of seeded profiles, past 2^32" {
    for seed in {1..30}; do
        generate "$seed" 12 8 4 >profile
        run -0 "$LAB" profile
        peak=$(phase pico)
        same "$(value instantánea "$peak") $(value heap "$peak") $(value bytes "$peak")" "$(<facts)"
        has "ningún pico" "$peak"
        lacks marcada= "$peak"
    done
}

@test "lab11: says when Massif marked another snapshot, and whose the paths are" {
    run -0 "$ROOT/scripts/comprobar.sh" lab11
    run -0 "$LAB" "$EXAMPLE"
    has "marcada=13" "$(phase pico)"
    has "caminos_de=13" "$(phase pico)"
    has "instantánea=24" "$(phase pico)"
    has $'en "nueva_ficha (agenda.c:2)"\n    desde "importar (agenda.c:5)"'
}

# bats test_tags=slow
@test "lab11: a cut inside a line, a snapshot or a tree names its line" {
    RANDOM=5
    for _ in {1..150}; do
        head -c $((RANDOM % $(wc -c <"$EXAMPLE"))) "$EXAMPLE" >profile
        # A profile has no trailer: cut between two snapshots, it is a shorter valid one.
        [[ $(grep -v '^#' profile | tail -n1) != @(heap_tree=empty|*'main (agenda.c:10)') ]] || continue
        run -1 "$LAB" profile
        matches 'línea [0-9]+'
    done
}

@test "lab11: foreign, missing and too deep files are named" {
    run -1 "$LAB" "$LAB"
    matches "línea 1:.*Massif"
    run -1 "$LAB" - < <(tr '\n' '\r' <"$EXAMPLE")
    has "no CR"
    run -1 "$LAB" absent
    matches "absent: .*no existe"
    generate 1 1 1 1000 | "$LAB" - >/dev/null
    run -1 "$LAB" - < <(generate 1 1 1 1001)
    matches "línea 1013:.* 1000 "
}

@test "lab11: a profile as people save it reads the same" {
    run -0 "$LAB" "$EXAMPLE"
    clean=$output
    for damage in 's/$/\r/' '1s/^/\xef\xbb\xbf/' G 's/$/  /' '1i $ cat massif.out.1' 's/^mem_heap_B/MEM_HEAP_B/'; do
        run -0 "$LAB" - < <(sed "$damage" "$EXAMPLE")
        same "$output" "$clean"
    done
}

@test "lab11: odd commands and frames stay text" {
    sed -e 's/^cmd: .*/&\nsecond line; x=1/' -e 's/nueva_ficha (.*/operator=<a::b>(char const*, "q"); y=2 (in \/a (b)\/c.so)/' \
        -e 's/leer_archivo (.*/???/' "$EXAMPLE" >profile
    run -0 "$LAB" profile
    has 'comando="./agenda\x0asecond line; x=1"'
    has 'función="operator=<a::b>(char const*, \"q\"); y=2"'
    has 'en "???"'
    run -0 "$ROOT/scripts/tabla.sh" --csv <<<"$output"
    lacks ,y,
}

# paths DESC PATH...: a profile of one snapshot. Each PATH is BYTES|FRAME|CALLER..., innermost first.
paths() {
    printf '%s\n' "${@:2}" | awk -F'|' -v desc="$1" '
        { total += $1; for (i = 2; i <= NF; i++) tree = tree sprintf("n%d: %d 0x1: %s\n", i < NF, $1, $i) }
        END {
            printf "desc: %s\ncmd: x\ntime_unit: i\nsnapshot=0\ntime=0\nmem_heap_B=%d\n", desc, total
            printf "mem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree=peak\nn%d: %d root\n%s", NR, total, tree
        }'
}
owners() { sed -nE 's/^  dueño .: bytes=([0-9]+) B.*función="(.*)"$/\1 \2/p' <<<"$output" | paste -sd,; }

@test "lab11: the owner is the first caller that says something, and the raw path stays" {
    for wrappers in 'xmalloc (in /bin/x)|xcalloc (in /bin/x)' 'strdup (strdup.c:42)' '???|??? (in /lib/libx.so)' \
        '??? (in /lib/libsqlite3.so)|sqlite3Malloc (in /lib/libsqlite3.so)' 'g_malloc0 (in /lib/libglib.so)' \
        'operator new[](unsigned long) (in /lib/libstdc++.so.6)' 'allocate (new_allocator.h:1)|push_back (stl_vector.h:2)' \
        'void std::vector<a, b<c> >::_M_realloc_insert<a>(a&&) (in /bin/x)' 'lua_newuserdatauv (in /usr/lib/liblua.so)' \
        '_IO_file_doallocate (filedoalloc.c:101)|getdelim (iogetdelim.c:62)' 'alloc::raw_vec::finish_grow (in /bin/x)'; do
        run -0 "$LAB" - < <(paths - "30|$wrappers|load (a.c:1)|main (a.c:9)" "20|$wrappers|parse(std::string) (a.c:2)" "5|load (a.c:3)")
        same "$(owners)" "35 load,20 parse(std::string)"
        has "en \"${wrappers%%|*}\""
    done
    run -0 "$LAB" - < <(paths - '3|xmalloc (in /bin/x)|??? (in /bin/x)|(below main) (libc.c:1)' '2|xmalloc (in /bin/x)' \
        '1|std::string preallocate_rows<int>(int) (a.c:1)|main (a.c:2)')
    same "$(owners)" "3 ??? (in /bin/x),2 xmalloc,1 std::string preallocate_rows<int>(int)"
}

@test "lab11: a function of the user's is the owner, whatever its name looks like" {
    for name in xmalloc Malloc leak_malloc try_mmap my_strdup new_heap log_printf; do
        run -0 "$LAB" - < <(paths - "30|$name (a.c:1)|main (a.c:9)" "20|$name (in /home/a/x)|main (in /home/a/x)")
        same "$(owners)" "50 $name"
    done
}

@test "lab11: a pages profile says who mapped them" {
    call='__mmap64 (mmap64.c:58)|mmap (mmap64.c:46)' libc='(in /lib/libc.so.6)'
    run -0 "$LAB" - < <(paths --pages-as-heap=yes "800|$call|sysmalloc (malloc.c:1)|malloc (malloc.c:2)|load (a.c:1)" \
        "400|mmap $libc|??? $libc|malloc $libc|load (a.c:2)" "200|$call|arena (a.c:3)|main (a.c:4)" \
        "20|$call|_dl_map_segments (dl-load.c:1)|dl_main (rtld.c:1)" '10|???' "5|mmap $libc|pthread_create@@GLIBC_2.34 $libc|load (a.c:5)")
    has "origen: malloc=1200 B; directo=200 B; cargador=30 B; hilos=5 B"
    same "$(owners)" "1205 load,200 arena,30 (el cargador: el programa y sus bibliotecas)"
}

# bats test_tags=slow
@test "lab11: the owners of real C++ containers, as heap and as pages" {
    need valgrind
    need g++
    printf '%s\n' '#include <vector>' 'using v = std::vector<long>;' 'v rows() { return v(1 << 20); }' \
        'v keys() { return v(1 << 18); }' 'int main() { v a = rows(), b = keys(); }' >two.cpp
    g++ -gdwarf-4 two.cpp -o two
    valgrind -q --tool=massif --massif-out-file=heap ./two
    run -0 "$LAB" heap
    matches '^8388608 rows\(\),2097152 keys\(\)' "$(owners)"
    valgrind -q --tool=massif --pages-as-heap=yes --massif-out-file=pages ./two
    run -0 "$LAB" pages
    matches ' rows\(\),.* keys\(\)' "$(owners)"
    lacks mmap "$(owners)"
}

@test "lab11: heaptrack's export is read, wherever its header is" {
    header=$'desc: heaptrack\ncmd: ./x\ntime_unit: s'
    body=$(printf 'snapshot=%s\ntime=%s\nmem_heap_B=%s\nmem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree=detailed\n%b\n' \
        0 0.013 4096 'n1: 4096 root\n n0: 4096 0x1: load (a.c:1)' 1 2 0 'n2: 0 root')
    for layout in "$header"$'\n'"${body/n2/n0}" "$body"$'\n'"$header" "$header"$'\n'"$body"$'\n'"$header"$'\n'"$body"$'\n'"$header"; do
        run -0 "$LAB" - <<<"$layout"
        same "$(grep -o 'tiempo=[0-9]* ms; heap=[0-9]*' <<<"$output" | paste -sd,)" "tiempo=13 ms; heap=4096,tiempo=2000 ms; heap=0"
        same "$(owners)" "4096 load"
    done
    run -1 "$LAB" - <<<"${body/n2/n0}"
    has "no es un perfil"
    run -1 "$LAB" - < <(cat "$EXAMPLE" "$EXAMPLE")
}

# bats test_tags=slow
@test "lab11: an xtree report and ms_print's text are refused by name" {
    need valgrind
    for file in report.ms report.kcg; do
        valgrind -q --tool=massif --massif-out-file=profile --xtree-memory=full --xtree-memory-file=$file true
        run -1 "$LAB" $file
        has "--xtree-memory"
    done
    run -1 "$LAB" - < <(ms_print "$EXAMPLE")
    matches "ms_print.*massif.out"
}

@test "lab11 wrong: the last snapshot with a tree taken for the largest" {
    wrong lab11/leer_massif.c 's/if \(supera\(foto, visto.mayor\)\)/if (foto->marcada)/' 'pico > heap'
}

@test "lab11 wrong: shares of the largest snapshot, not of their own tree" {
    wrong lab11/leer_massif.c 's/= perfil->arbol\[0\].bytes/= perfil->curva[perfil->mayor].heap/' 'pico > dueño 1.parte'
}

@test "lab11 wrong: the first snapshot taken for the last" {
    wrong lab11/leer_massif.c '/visto.ultima = foto/d' 'pico > al final.heap'
}
