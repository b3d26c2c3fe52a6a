#!/usr/bin/env bats
# The probe and its reader, against programs that ask for known amounts, and against real ones.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

HERE="$BATS_FILE_TMPDIR/a kit: here" SPENDER=$BATS_FILE_TMPDIR/spender

setup_file() {
    mkdir "$HERE"
    cd "$HERE" || return
    support owners -I"$ROOT/common" -I"$ROOT/scripts" "$ROOT"/.build/lib{instrumentos,common}.a
    cp "$ROOT/.build/instrumentos/sonda.so" .
    cd .. && support spender -g -O2
}

# Leaves ./record, and ./stacks with a line for each stack: "probe class live peak blocks frames".
probed() {
    local status=0
    timeout 60 "$HERE/owners" "$@" || status=$?
    awk 'function key(k) { return match($0, " " k "=(\"[^\"]*|[0-9]+)") ? substr($0, RSTART + length(k) + 2, RLENGTH - length(k) - 2) : "" }
        function text(k) { return substr(key(k), 2) }
        NR == FNR { if ($1 == "marco") name[$2 + 0] = text("función") "@" text("lugar"); next }
        $1 == "pila" && /clase=/ {
            printf "%s %s %s %.0f %s", key("sonda"), text("clase"), key("al_final"), key("en_el_pico"), key("bloques")
            for (i = 1; i <= split(text("marcos"), frames, " "); i++) printf " %s", name[frames[i]]
            print ""
        }' record record >stacks
    return $status
}

# bytes|live|peak|blocks CLASS FUNCTION [PROBE]: over the stacks that pass through it. live and peak are KiB.
column() { awk -v n="$1" -v unit="$2" -v c="$3" -v f=" $4@" -v p="${5:-1}" '$1 == p && $2 == c && index($0, f) { s += $n } END { printf "%.0f\n", int(s / unit) }' stacks; }
bytes() { column 3 1 "$@"; }
live() { column 3 1024 "$@"; }
peak() { column 4 1024 "$@"; }
blocks() { column 5 1 "$@"; }
probe() { grep "^  sonda 1:" record; }
# The noisiest use is 8 MiB amid seven times as much: Binomial(2048, 1/8) samples, which miss this
# range once in 50,000 runs. The threads' Binomial(512, 1/2) misses it once in 10^8.
about() { between "$1" $(($2 * 3 / 4)) $(($2 * 5 / 4)); }

plugins() {
    cc -D_GNU_SOURCE -g -shared -fPIC -DPLUGIN=first -o one.so "$ROOT/tests/support/spender.c"
    cc -D_GNU_SOURCE -g -shared -fPIC -DPLUGIN=second -o two.so "$ROOT/tests/support/spender.c"
}

@test "sonda: a small program is counted to the byte, empty blocks too, and each stack has its series" {
    probed "$SPENDER" few
    has exacta=1 "$(probe)"
    has "reloj=8001;" "$(probe)"
    same "$(bytes malloc lose) $(blocks malloc lose) $(bytes malloc borrow)" "12000 4001 0"
    # Blocks 3, 5, 7... are lost, so that 256 ticks add 128 blocks of 3 bytes.
    has "nace=3; paso=256; serie=\"$(seq -s ' ' 3 384 12000)\"" "$(<record)"
}

@test "sonda: a modest leak is still seen in 100,000 allocations" {
    probed "$SPENDER" modest
    lacks exacta "$(probe)"
    has "reloj=100000;" "$(probe)"
    has peso= "$(<record)"
    between "$(bytes malloc lose)" $((500 * 64 / 3)) $((500 * 64 * 2))
}

@test "sonda: recursion is one stack, stays exact however deep, and keeps its outer callers" {
    probed "$SPENDER" trees
    has exacta=1 "$(probe)"
    same "$(blocks malloc bushy) $(blocks malloc lanky) $(blocks malloc lanky_too)" "4000 3000 1000"
    between "$(grep -c ' insert@' stacks)" 3 6
}

@test "sonda: large blocks are exact, small ones within a quarter, and a brief peak keeps its owner" {
    probed "$SPENDER" blocks
    same "$(live malloc family) $(live malloc grow) $(live malloc spike) $(live malloc borrow)" "6144 5120 0 0"
    same "$(peak malloc spike) $(peak malloc family) $(peak malloc grow)" "102400 6144 0"
    about "$(live malloc copy)" 8192
    about "$(live malloc lose)" 8192
    about "$(blocks malloc lose)" 131072
    line=$(grep -n -m1 'KEEP(xmalloc' "$ROOT/tests/support/spender.c")
    matches " xmalloc@spender.c:[0-9]+ lose@spender.c:${line%%:*} blocks@" "$(<stacks)"
}

@test "sonda: follows partial unmaps, overlays and moves, and leaves reservations out" {
    probed "$SPENDER" maps
    same "$(live mmap carve) $(live mmap stretch) $(live mmap reserve)" "9216 7168 0"
    same "$(live mmap pages)" 8192
}

@test "sonda: a block stays counted while it is resized, and after a resize that fails" {
    probed "$SPENDER" resize
    has falls=0 "$(<record)"
    same "$(live malloc resize) $(peak malloc resize)" "1512 1512"
}

@test "sonda: many short threads add up" {
    probed "$SPENDER" threads
    about "$(live malloc lose)" 8192
}

@test "sonda: counts the threads that are neither joined nor detached" {
    probed "$SPENDER" joins
    same "$(blocks hilos forget_thread) $(blocks hilos tend_threads)" "20 0"
}

@test "sonda: says what a program left at exit, and names fopen and opendir" {
    probed "$SPENDER" leftovers
    has "salió=1; abiertos=302; hilos=2; zombis=3" "$(probe)"
    same "$(blocks malloc fopen) $(blocks malloc opendir)" "1 1"
    run -137 probed "$SPENDER" killed
    lacks salió "$(probe)"
}

@test "sonda: a thread with 2 KiB of stack to spare runs, and has its owner" {
    probed "$SPENDER" cramped
    same "$(bytes malloc lose)" 1000
}

@test "sonda: under ulimit -v it takes under 8 MiB, and records the refusals that are no mere tries" {
    ulimit -v 50000
    bare=$("$SPENDER" refused)
    between "$(probed "$SPENDER" refused)" $((bare - 7)) "$bare"
    same "$(blocks rechazo fill) $(bytes rechazo fill)" "1 1000"
    same "$(blocks rechazo try_to_map) $(live rechazo try_to_map)" "1 1048576"
}

@test "sonda: it says that it is blind when frees pass it by" {
    [[ $(ldd "$SPENDER") == *libc.so.6* ]] || skip "RTLD_DEEPBIND is glibc's"
    plugins
    probed "$SPENDER" deepbind
    has ciega= "$(probe)"
    lacks exacta "$(probe)"
}

@test "sonda: fork, closed descriptors, exec and SIGKILL each leave their own account" {
    probed "$SPENDER" lineage
    same "$(live malloc lose 1) $(live malloc lose 2) $(live malloc lose 3)" "1024 2048 4096"
}

@test "sonda: unloaded plugins keep their names" {
    plugins
    probed "$SPENDER" plugins
    same "$(live malloc first) $(live malloc second)" "3072 3072"
}

@test "sonda: the program sees the same errno, failures, heap and descriptors" {
    same "$(probed "$SPENDER" observe)" "$("$SPENDER" observe)"
}

@test "sonda: forks while threads allocate, load libraries and take signals" {
    plugins
    probed "$SPENDER" storm
    same "$(awk '$1 > 1 && $2 == "malloc" && $3 == 1048576' stacks | wc -l)" 100
    lacks ciega "$(<record)"
}

# bats test_tags=slow
@test "sonda: past every table's size it stays under 4 MiB, and still names a new owner" {
    kib() { awk '{ s += $2 } END { print s }'; }
    bare=$("$SPENDER" flood | kib)
    cost=$(($(probed "$SPENDER" flood | kib) - bare))
    between "$cost" 1024 $((4096 - 256)) # its code is the rest
    [[ $(probe) =~ propia=([0-9]+) ]]
    between "${BASH_REMATCH[1]}" $((cost * 9 / 10)) $((cost * 11 / 10))
    [[ $(probe) =~ malloc=([0-9]+).*mmap=([0-9]+) ]]
    about $((BASH_REMATCH[1] / 1024)) $((50000 * 32 + 65536))
    about $((BASH_REMATCH[2] / 1024)) $((30000 * 64))
    same "$(live malloc xmalloc)" 65536
    between "$(wc -l <stacks)" 100 200
}

# bats test_tags=slow
@test "sonda: in C++ the user's method has its short name, with or without inlining and lines" {
    need g++
    cat >shop.cpp <<'END'
#include <map>
#include <memory>
#include <string>
#include <vector>
namespace shop {
template <class T> struct Cart {
    std::map<int, std::vector<T>> items;
    int add(int k) { items[k].push_back(T(1000, 'x')); return k; }
};
}
int main() {
    auto cart = new shop::Cart<std::string>;
    for (int i = 0; i < 8000; i++) cart->add(i);
}
END
    for flags in '-g -O0' '-g -O2' -O0; do
        # shellcheck disable=SC2086
        g++ $flags -o shop shop.cpp
        probed ./shop
        about "$(($(live malloc shop::Cart::add) + $(live malloc add)))" 8600
        [[ $flags != -g* ]] || matches 'add@shop.cpp:8 main@shop.cpp:13' "$(<stacks)"
        has 'why_not=""' "$(<record)"
    done
}

# bats test_tags=slow
@test "sonda: says when new does not go through malloc" {
    need g++
    echo 'char *volatile p; int main() { p = new char[1000]; }' >new.cpp
    g++ -o plain new.cpp
    probed ./plain
    lacks ajeno "$(probe)"
    g++ -o other new.cpp -l:libtcmalloc_minimal.so.4 || missing "tcmalloc is not installed"
    probed ./other
    has ajeno=1 "$(probe)"
    lacks ciega "$(probe)"
}

@test "sonda: a program without PIE that takes malloc's address has no malloc of its own" {
    echo 'void *malloc(unsigned long), *(*volatile f)(unsigned long); int main(void) { f = malloc; return !f(10); }' >fixed.c
    cc -fno-pie -no-pie -o fixed fixed.c
    probed ./fixed
    lacks ciega "$(probe)"
    same "$(bytes malloc main)" 10
}

@test "sonda: a stripped program is called by the name that it was run by, and takes no neighbour's symbol" {
    cat >bare.c <<'END'
void *malloc(unsigned long), *volatile p;
void exported(void) {}
static void hidden(void) { p = malloc(10); }
int main(void) { hidden(); }
END
    cc -s -rdynamic -o bare bare.c
    ln -s bare alias
    probed ./alias
    matches '^1 malloc 10 10 1 @alias\+0x[0-9a-f]+ main@alias\+0x' "$(<stacks)"
}

@test "sonda: a descendant that drops LD_PRELOAD is said to have no probe" {
    probed env -u LD_PRELOAD sleep 0.3
    lacks 'why_not=""' "$(<record)"
}

# bats test_tags=slow
@test "sonda: of a thousand system programs, only a few keep their stacks" {
    # shellcheck disable=SC2016
    probed sh -c 'for i in $(seq 1000); do /bin/cat /dev/null; done; "$0" few' "$SPENDER"
    between "$(cut -d ' ' -f 1 stacks | sort -u | wc -l)" 2 15
    matches ' 12000 [0-9]+ 4000 xmalloc@' "$(<stacks)"
}

# bats test_tags=slow
@test "sonda: says why there is no owner, and a sanitized or static descendant runs as ever" {
    echo 'void *malloc(unsigned long), *volatile p; int main(void) { p = malloc(1 << 20); return 3; }' >small.c
    explains() {
        cc -o small small.c "${@:2}"
        run -3 probed ./small
        matches "$1" "$(<record)"
        run -3 probed sh -c ./small
        same "$output" ""
    }
    explains 'ciega="[^"]*estático' -static
    explains 'ciega="[^"]*ASan' -fsanitize=address
    PATH=$(path_without addr2line) explains 'sin_nombres: causa_texto="[^"]*addr2line' -g
    ((EUID == 0)) || return 0
    chown 65534 small
    chmod u+s small
    run -3 probed ./small
    has setuid "$(<record)"
}

# bats test_tags=slow
@test "sonda: a dynamic musl descendant runs as ever" {
    need musl-gcc
    [[ $(ldd "$SPENDER") == *libc.so.6* ]] || skip "the probe is not glibc's"
    echo 'int main(void) { return 3; }' | musl-gcc -x c -o small -
    run -3 probed sh -c ./small
    same "$output" ""
    run -3 probed ./small
    matches 'ciega="[^"]*libc' "$(<record)"
}

# bats test_tags=slow
@test "sonda: a program with its own malloc keeps it, and its mmap has an owner" {
    cat >own.c <<'END'
#include <sys/mman.h>
#include <stddef.h>
void *malloc(size_t n) { return mmap(0, n, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }
void free(void *block) {}
void *table(void) { return malloc(1 << 20); }
int main(void) { return !table(); }
END
    cc -g -o own own.c
    probed ./own
    same "$(live mmap table)" 1024
    matches 'ciega="[^"]*propio malloc' "$(<record)"

    # From a library, its blocks are seen, and the mappings under them are not counted again.
    sed '/table/d' own.c | cc -shared -fPIC -o libown.so -x c -
    sed '/^void .malloc/s/ {.*/;/; /^void free/d' own.c | cc -g -o own -x c - -x none "$PWD/libown.so"
    probed ./own
    same "$(live malloc table) $(live mmap table)" "1024 0"
}

# bats test_tags=slow
@test "sonda: real programs give the same result" {
    seq 300000 | rev >data
    printf 'all: a b\na b:\n\t@echo "int $@;" | cc -O2 -x c -S -o $@.s -\n' >Makefile
    jobs=('sort --parallel=2 -S 4M data' 'xz -1 -T2 --block-size=200k <data | xz -d' 'make -sj2 && cat a.s b.s'
        'rm -rf .git; git init -q && git add data && git gc -q && git write-tree'
        '/usr/bin/python3 -c "import multiprocessing as m, json; print(m.Pool(2).map(json.dumps, [list(range(99999))] * 4))"'
        'node -e "console.log(Array.from({length: 1e6}, String).join().length)"' 'java Job.java')
    echo 'class Job { public static void main(String[] a) { System.out.println(java.util.stream.IntStream.range(0, 99999).parallel().mapToObj(i -> "" + i).distinct().count()); } }' >Job.java
    for job in "${jobs[@]}"; do
        type -P "${job%% *}" >/dev/null || continue
        sh -c "$job" >bare 2>&1
        probed sh -c "$job" >got 2>&1
        cmp bare got
        matches '^[0-9]+ malloc ' "$(<stacks)"
        lacks ciega "$(<record)"
    done
}

# bats test_tags=slow,conda
@test "sonda: Redis saves from a forked child, and nginx's worker answers" {
    need redis-server
    need nginx
    need curl
    cat >nginx.conf <<END
daemon off; pid pid; error_log stderr; user $(id -un);
events {}
http {
    access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server { listen unix:web; return 200 "served"; }
}
END
    cat >session <<'END'
redis-server --port 0 --unixsocket store --enable-debug-command yes >/dev/null &
redis=$!
nginx -p . -c "$PWD/nginx.conf" -e stderr 2>/dev/null &
trap 'kill $redis $!; wait' EXIT
until redis-cli -s store debug populate 100000 2>/dev/null; do sleep 0.05; done
redis-cli -s store bgsave >/dev/null
until [ -e dump.rdb ] && [ -S web ]; do sleep 0.05; done
curl -s --unix-socket web http://localhost/
END
    same "$(probed sh session)" $'OK\nserved'
    has '@redis-server+0x' "$(<stacks)"
    lacks ciega "$(<record)"
}
