#!/usr/bin/env bash
# What memoria.sh costs a program, beside heaptrack and Massif, and how soon it answers on a tiny one.
# Its start, its first samples and its plot cost the same on any job, so a ratio comes with its job's length.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
for tool in heaptrack valgrind lua5.4 sqlite3 g++; do exigir $tool; done

cat >job.lua <<'END'
local kept = {}
for i = 1, arg[1] * 160000 do kept[i % 50000 + 1] = {name = "item" .. i, i} end
END
cat >job.sql <<'END'
create table t as with recursive n(i) as (values (1) union all select i + 1 from n where i < 160000 * @size)
    select i, printf('%x', i * 2654435761 % 1000003) as k from n;
create index by_k on t (k);
select count(*) from (select k, group_concat(i) from t group by k);
END
cat >job.cpp <<'END'
#include <iostream>
#include <map>
#include <string>
template <int N> void count() {
    struct Times { int n; };
    std::map<std::string, Times> seen;
    for (std::string word; std::cin >> word;) std::cout << seen[word].n++;
    if constexpr (N > 1) count<N - 1>();
}
int main() { count<SIZE * SIZE>(); }
END
cat >job.c <<'END'
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
/* job SIZE: a loop that only allocates. job SIZE threads: four threads that write in their blocks. */
static unsigned size;
static void *work(void *writes) {
    void *volatile ring[1024] = {0};
    for (unsigned i = 0, x = 1; i < size * (writes ? 1000000 : 14000000); i++) {
        x = x * 1664525 + 1013904223;
        free(ring[i % 1024]);
        ring[i % 1024] = malloc(64 + (x >> 24));
        if (writes) snprintf(ring[i % 1024], 64, "request %u from %x", i, x);
    }
    return NULL;
}
int main(int argc, char **argv) {
    pthread_t t[4];
    size = atoi(argv[1]);
    for (int i = 0; argc > 2 && i < 4; i++) pthread_create(&t[i], NULL, work, argv);
    for (int i = 0; argc > 2 && i < 4; i++) pthread_join(t[i], NULL);
    return argc == 2 && work(NULL);
}
END
cat >tiny.c <<'END'
#include <stdlib.h>
#include <string.h>
int main(void) {
    for (int i = 0; i < 60; i++) {
        char *volatile line = strdup("cd /");
        if (i >= 50) free(line);
    }
}
END
cat >job.mk <<'END'
all: $(shell seq $(size)0 | sed 's/.*/a& b&/')
a% b%: ; @cc -O2 -c job.c -o /dev/null
END
cc -O2 -g -pthread -o job job.c
cc -g -o tiny tiny.c
# The probe is exact at first only for a program outside the system's folders.
cp "$(type -P lua5.4)" own-lua

# heaptrack does not follow the driver's children, so the g++ job is the compiler proper.
for size in 1 8; do g++ -E -DSIZE=$size job.cpp >job$size.ii; done
COMPILER=$(g++ -print-prog-name=cc1plus)

# timed FILE COMMAND...: adds a line with its user and system seconds and its peak, children included.
TIME=("$(type -P time)" -f '%U %S %M' -a -o)
timed() { "${TIME[@]}" "$@" >"$1.log" 2>&1 || fallar "failed: ${*:2}"; }
WATCHED=(kit/scripts/memoria.sh "${TIME[@]}" inside)

# median FILE OTHER EXPRESSION: over the runs, with FILE's figures as $1 to $3 and OTHER's as $4 to $6.
median() { paste -d ' ' "$1" "$2" | awk "{ print $3 }" | sort -g | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'; }
slowdown() { median "$1" bare '($1 + $2) / ($4 + $5)'; }
figure() { printf '%-6s %-62s %8.2f\n' '' "    $1" "$2"; }

# row NAME TARGET COMMAND...: SIZE in the command is 8. A machine's speed drifts by more than is being
# measured, so the two runs of a pair go at once, taking turns on the same cores. That doubles the time
# watched, so the tool's share comes from more runs, alone. All times are CPU, children included.
row() {
    local job=("${@:3}") own length more
    job=("${job[@]/SIZE/8}")
    rm -f bare inside whole
    for _ in 1 2 3; do
        timed bare "${on[@]}" "${job[@]}" &
        timed whole "${on[@]}" "${WATCHED[@]}" "${job[@]}"
        wait $! || exit
    done
    own=$(slowdown inside) length=$(median bare bare '$1 + $2')
    more=$(median inside bare '$3 - $6')
    rm inside whole
    for _ in 1 2 3; do timed whole "${WATCHED[@]}" "${job[@]}"; done
    grep -q '^  pila 1:' resultados/memoria-time.txt || fallar "the probe recorded nothing: $1"
    report "memoria.sh / bare, the whole tool, $1, $length s" \
        "$(median whole inside "$own * (\$1 + \$2) / (\$4 + \$5)")" 1 '<=' "$2"
    figure "the program alone" "$own"
    report "    MiB more in the program" "$more" 1024 '<=' 4
}

# row_with_peers: the same, and then its peers. Massif gets a SIZE of 1.
row_with_peers() {
    local job=("${@:3}")
    row "$@"
    rm -f bare heaptrack Massif
    timed bare "${job[@]/SIZE/8}"
    timed heaptrack heaptrack -o trace "${job[@]/SIZE/8}"
    figure heaptrack "$(slowdown heaptrack)"
    rm bare
    timed bare "${job[@]/SIZE/1}"
    timed Massif valgrind --tool=massif --massif-out-file=profile "${job[@]/SIZE/1}"
    figure "Massif, on a shorter job" "$(slowdown Massif)"
}

# Wall time. heaptrack only records: its answer needs heaptrack_print too.
kit/scripts/memoria.sh ./tiny | grep -q 'bloques=50; bytes=250 B' || fallar "the tiny program's answer is not exact"
ours=$(seconds 21 'kit/scripts/memoria.sh ./tiny')
report "Memcheck / memoria.sh, on a program of 1 ms" "$(seconds 7 'valgrind --leak-check=full ./tiny')" "$ours" '>=' 10
report "heaptrack / memoria.sh, on the same" "$(seconds 7 'heaptrack -o trace ./tiny')" "$ours" '>=' 5

on=() # the cores of a pair: all of them for the parallel jobs, and then one
row_with_peers "four threads" 1.10 ./job SIZE threads
row "make -j2" 1.15 make -s -j2 -f job.mk size=SIZE
on=(taskset -c "$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)")
row_with_peers Lua 1.05 lua5.4 job.lua SIZE
row "a user's own Lua" 1.05 ./own-lua job.lua SIZE
row_with_peers sqlite3 1.05 sqlite3 :memory: '.parameter set @size SIZE' '.read job.sql'
row_with_peers g++ 1.10 "$COMPILER" -quiet -O2 -fpreprocessed jobSIZE.ii -o /dev/null
row_with_peers "only allocating" 1.5 ./job SIZE
finish
