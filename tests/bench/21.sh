#!/usr/bin/env bash
# What memoria.sh --quien costs a program, beside heaptrack and Massif. Its start, its first samples and
# its plot cost the same on any job: that is a row in seconds, and ratios are for jobs of a few seconds.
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
cc -O2 -g -pthread -o job job.c

# heaptrack does not follow the driver's children, so the g++ job is the compiler proper.
for size in 1 8; do g++ -E -DSIZE=$size job.cpp >job$size.ii; done
COMPILER=$(g++ -print-prog-name=cc1plus)

# timed FILE COMMAND...: adds a line with its user and system seconds and its peak, children included.
TIME=("$(type -P time)" -f '%U %S %M' -a -o)
timed() { "${TIME[@]}" "$@" >"$1.log" 2>&1 || fallar "failed: ${*:2}"; }
QUIEN=(kit/scripts/memoria.sh --quien -- "${TIME[@]}" inside)

# median FILE OTHER EXPRESSION: over the runs, with FILE's figures as $1 to $3 and OTHER's as $4 to $6.
median() { paste -d ' ' "$1" "$2" | awk "{ print $3 }" | sort -g | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'; }
slowdown() { median "$1" bare '($1 + $2) / ($4 + $5)'; }
peer() { printf '%-6s %-62s %8.2f\n' '' "    $1" "$(slowdown "$2")"; }

# row NAME TARGET COMMAND...: SIZE in the command is 8, or 1 for Massif. A machine's speed drifts
# by more than is being measured, so the two runs of a pair go at once, taking turns on the same cores.
# That doubles the time watched, so the tool's share comes from one more run, alone.
row() {
    local job=("${@:3}") long short own
    long=("${job[@]/SIZE/8}") short=("${job[@]/SIZE/1}")
    rm -f bare inside whole heaptrack Massif
    for _ in 1 2 3; do
        timed bare "${on[@]}" "${long[@]}" &
        timed whole "${on[@]}" "${QUIEN[@]}" "${long[@]}"
        wait $!
    done
    own=$(slowdown inside)
    report "--quien / bare, CPU of the program, $1, $(median bare bare '$1 + $2') s" "$own" 1 '<=' "$2"
    report "    MiB more in the program" "$(median inside bare '$3 - $6')" 1024 '<=' 4
    rm bare inside whole
    timed whole "${QUIEN[@]}" "${long[@]}"
    report "    the whole tool" "$(median whole inside "$own * (\$1 + \$2) / (\$4 + \$5)")" 1 '<=' "$2"
    timed bare "${long[@]}"
    timed heaptrack heaptrack -o trace "${long[@]}"
    peer heaptrack heaptrack
    rm bare
    timed bare "${short[@]}"
    timed Massif valgrind --tool=massif --massif-out-file=profile "${short[@]}"
    peer "Massif, on a shorter job" Massif
}

for _ in {1..7}; do timed whole "${QUIEN[@]}" lua5.4 job.lua 1; done
report "--quien, seconds of CPU outside the program, Lua, $(median inside inside '$1 + $2') s" \
    "$(median whole inside '$1 + $2 - $4 - $5')" 1 '<=' 0.15

on=() # the cores of a pair: all of them for the threads, and then one
row "four threads" 1.10 ./job SIZE threads
on=(taskset -c "$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)")
row Lua 1.10 lua5.4 job.lua SIZE
row sqlite3 1.10 sqlite3 :memory: '.parameter set @size SIZE' '.read job.sql'
row g++ 1.10 "$COMPILER" -quiet -O2 -fpreprocessed jobSIZE.ii -o /dev/null
row "only allocating" 1.5 ./job SIZE
finish
