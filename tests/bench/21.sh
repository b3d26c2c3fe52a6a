#!/usr/bin/env bash
# What memoria.sh --quien costs a program, beside heaptrack and Massif.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
for tool in heaptrack valgrind lua5.4 sqlite3 g++; do exigir $tool; done

cat >job.lua <<'END'
local kept = {}
for i = 1, 500000 do kept[i % 50000 + 1] = {name = "item" .. i, i} end
END
cat >job.sql <<'END'
create table t as with recursive n(i) as (values (1) union all select i + 1 from n where i < 350000)
    select i, printf('%x', i * 2654435761 % 1000003) as k from n;
create index by_k on t (k);
select count(*) from (select k, group_concat(i) from t group by k);
END
printf '#include <%s>\n' map string iostream >job.cpp
echo 'int main() { std::map<std::string, int> m; for (std::string w; std::cin >> w;) m[w]++; }' >>job.cpp
cat >job.c <<'END'
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
/* With an argument, four threads that write in their blocks; without, a loop that only allocates. */
static void *work(void *writes) {
    void *volatile ring[1024] = {0};
    for (unsigned i = 0, x = 1; i < (writes ? 1500000 : 20000000); i++) {
        x = x * 1664525 + 1013904223;
        free(ring[i % 1024]);
        ring[i % 1024] = malloc(64 + (x >> 24));
        if (writes) snprintf(ring[i % 1024], 64, "request %u from %x", i, x);
    }
    return NULL;
}
int main(int argc, char **argv) {
    pthread_t t[4];
    for (int i = 0; argc > 1 && i < 4; i++) pthread_create(&t[i], NULL, work, argv);
    for (int i = 0; argc > 1 && i < 4; i++) pthread_join(t[i], NULL);
    return argc == 1 && work(NULL);
}
END
cc -O2 -g -pthread -o job job.c

# cost COMMAND...: the CPU seconds of the command, its children included.
cost() {
    local TIMEFORMAT='%U %S'
    { time "$@" >log 2>&1; } 2>&1 | awk '{ print $1 + $2 }'
}

# The program's own CPU seconds and peak, from a time inside the tool: the report is a fixed cost.
inside() {
    "${@:2}" time -f '%U %S %M' -a -o "$1" "${command[@]}" >log 2>&1 || fallar "failed: ${command[*]}"
}
least() { awk "{ print $2 }" "$1" | sort -g | head -n 1; }

# row NAME TARGET COMMAND...: the runs alternate, and the least of each counts, since noise only adds.
row() {
    local command=("${@:3}") bare ours
    rm -f bare ours
    for _ in 1 2 3 4 5 6 7; do
        inside bare command
        inside ours kit/scripts/memoria.sh --quien --
    done
    bare=$(least bare '$1 + $2') ours=$(least ours '$1 + $2')
    report "--quien / bare, CPU seconds, $1" "$ours" "$bare" '<=' "$2"
    report "    MiB more in the program" $(($(least ours '$3') - $(least bare '$3'))) 1024 '<=' 4
    ours=$(cost kit/scripts/memoria.sh --quien -- "${command[@]}")
    peer "--quien with its report" "$ours" "$bare"
    peer heaptrack "$(cost heaptrack -o trace "${command[@]}")" "$bare"
    peer Massif "$(cost valgrind --tool=massif --trace-children=yes --massif-out-file=profile "${command[@]}")" "$bare"
}
peer() { awk -v what="$1" -v a="$2" -v b="$3" 'BEGIN { printf "%-6s %-62s %8.2f\n", "", "    " what " / bare", a / b }'; }

row Lua 1.10 lua5.4 job.lua
row sqlite3 1.10 sqlite3 :memory: '.read job.sql'
# heaptrack does not follow the driver's children, so this is the compiler proper.
g++ -E job.cpp >job.ii
row g++ 1.10 "$(g++ -print-prog-name=cc1plus)" -quiet -O2 -fpreprocessed job.ii
row "four threads" 1.10 ./job threads
row "a loop that only allocates" 1.5 ./job
finish
