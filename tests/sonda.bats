#!/usr/bin/env bats
# The probe and its reader, against programs that ask for known amounts, and against real ones.
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

HERE="$BATS_FILE_TMPDIR/a kit: here" SPENDER=$BATS_FILE_TMPDIR/spender

setup_file() {
    mkdir "$HERE"
    cd "$HERE" || return
    support owners -I"$ROOT/common" -I"$ROOT/scripts" "$ROOT"/.build/lib{instrumentos,common}.a
    cp "$ROOT/.build/instrumentos/sonda.so" .
    cd .. && support spender -g -O2
}

probed() { timeout 60 "$HERE/owners" "$@"; }

# live|peak|blocks CLASS FUNCTION [PROCESS]: summed over that owner's stacks.
column() { awk -v n="$1" -v c="$2" -v f="$3" -v p="${4:-0}" '$1 == p && $2 == c && $3 == f { s += $n } END { print s + 0 }' owners; }
live() { column 6 "$@"; }
peak() { column 7 "$@"; }
blocks() { column 8 "$@"; }
# The noisiest use is 8 MiB amid seven times as much: Binomial(2048, 1/8) samples, which miss this
# range once in 50,000 runs. The threads' Binomial(512, 1/2) misses it once in 10^8.
about() { between "$1" $(($2 * 3 / 4)) $(($2 * 5 / 4)); }

plugins() {
    cc -D_GNU_SOURCE -g -shared -fPIC -DPLUGIN=first -o one.so "$ROOT/tests/support/spender.c"
    cc -D_GNU_SOURCE -g -shared -fPIC -DPLUGIN=second -o two.so "$ROOT/tests/support/spender.c"
}

@test "sonda: large blocks are exact, small ones within a quarter, and a brief peak keeps its owner" {
    probed "$SPENDER" blocks
    same "$(live malloc family) $(live malloc grow) $(live malloc spike) $(live malloc borrow)" "6144 5120 0 0"
    same "$(peak malloc spike) $(peak malloc family) $(peak malloc grow)" "102400 6144 0"
    about "$(live malloc copy)" 8192
    about "$(live malloc lose)" 8192
    about "$(blocks malloc lose)" 131072
    line=$(grep -n -m1 'KEEP(xmalloc' "$ROOT/tests/support/spender.c")
    has "malloc lose spender.c:${line%%:*} blocks " "$(<owners)"
}

@test "sonda: follows partial unmaps, overlays and moves, and leaves reservations out" {
    probed "$SPENDER" maps
    same "$(live mmap carve) $(live mmap stretch) $(live mmap reserve)" "9216 7168 0"
    about "$(live mmap pages)" 8192
}

@test "sonda: a block stays counted while it is resized, and after a resize that fails" {
    probed "$SPENDER" resize
    has falls=0 "$(<owners)"
    same "$(live malloc resize) $(peak malloc resize)" "1512 1512"
}

@test "sonda: many short threads add up" {
    probed "$SPENDER" threads
    about "$(live malloc lose)" 8192
}

@test "sonda: fork, closed descriptors, exec and SIGKILL each leave their own account" {
    probed "$SPENDER" lineage
    same "$(live malloc lose 0) $(live malloc lose 1) $(live malloc lose 2)" "1024 2048 4096"
    has "process 1: ended=1 incomplete=0 live=2048 inherited=1024" "$(<owners)"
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
    same "$(grep -cE '^[1-9][0-9]* malloc .* 1024 1024 1 ' owners)" 100
    lacks incomplete=1 "$(<owners)"
}

# bats test_tags=slow
@test "sonda: past every table's size it stays under 4 MiB, and still names a new owner" {
    kib() { awk '{ s += $2 } END { print s }'; }
    bare=$("$SPENDER" flood | kib)
    between $(($(probed "$SPENDER" flood | kib) - bare)) 1024 $((4096 - 256)) # its code is the rest
    about "$(live malloc descend)" $((50000 * 32))
    about "$(awk '$2 == "mmap" { s += $6 } END { print s }' owners)" $((30000 * 64))
    same "$(live malloc lose)" 65536
}

# bats test_tags=slow
@test "sonda: in C++ the owner is the user's method, with or without inlining" {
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
    for level in -O0 -O2; do
        g++ -g $level -o shop shop.cpp
        probed ./shop
        about "$(awk '$3 ~ /add$/ && $4 == "shop.cpp:8" && $5 == "main" { s += $6 } END { print s }' owners)" 8600
    done
}

# bats test_tags=slow
@test "sonda: says why there is no owner, and a sanitized or static descendant runs as ever" {
    echo 'void *malloc(unsigned long), *volatile p; int main(void) { p = malloc(1 << 20); return 3; }' >small.c
    explains() {
        cc -o small small.c "${@:2}"
        run -3 probed ./small
        has "$1" "$(<owners)"
        run -3 probed sh -c ./small
        same "$output" ""
    }
    explains "es estático" -static
    explains "lleva ASan" -fsanitize=address
    explains "no tiene símbolos" -s
    explains "no tiene símbolos" -s -rdynamic
    explains "main small - 1024 1024 1 small no dice sus líneas"
    PATH=$(path_without addr2line) explains "falta addr2line" -g
    ((EUID == 0)) || return 0
    chown 65534 small
    chmod u+s small
    run -3 probed ./small
    has setuid "$(<owners)"
}

# bats test_tags=slow
@test "sonda: a dynamic musl descendant runs as ever" {
    need musl-gcc
    [[ $(ldd "$SPENDER") == *libc.so.6* ]] || skip "the probe is not glibc's"
    echo 'int main(void) { return 3; }' | musl-gcc -x c -o small -
    run -3 probed sh -c ./small
    same "$output" ""
    run -3 probed ./small
    has "una libc distinta" "$(<owners)"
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
    ASK=1 probed ./own
    same "$(live mmap table)" 1024
    has "trae su propio malloc" "$(<owners)"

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
        'python3 -c "import multiprocessing as m, json; print(m.Pool(2).map(json.dumps, [list(range(99999))] * 4))"')
    for job in "${jobs[@]}"; do
        [[ $job != python3* ]] || type -P python3 >/dev/null || continue
        sh -c "$job" >bare 2>&1
        probed sh -c "$job" >got 2>&1
        cmp bare got
        matches '^[0-9]+ malloc ' "$(<owners)"
    done
}
