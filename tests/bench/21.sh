#!/usr/bin/env bash
# What memoria.sh --quien costs a program, beside heaptrack and Massif. The whole tool also pays for
# its start, the watcher and the plot, which weigh most on a short job: there its figure is shown,
# against the same target, but only the long job's can fail.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
for tool in heaptrack valgrind lua5.4 sqlite3 g++; do exigir $tool; done

cat >job.lua <<'END'
local kept = {}
for i = 1, arg[1] do kept[i % 50000 + 1] = {name = "item" .. i, i} end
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
    for (unsigned i = 0, x = 1; i < (writes ? 1000000 : 20000000); i++) {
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

# timed FILE COMMAND...: adds a line with its user and system seconds and its peak, children included.
TIME=("$(type -P time)" -f '%U %S %M' -a -o)
timed() { "${TIME[@]}" "$@" >log 2>&1 || fallar "failed: ${*:2}"; }

# median FILE EXPRESSION: over the runs, with FILE's figures as $1 to $3 and the bare run's as $4 to $6.
median() { paste -d ' ' "$1" bare | awk "NF == 6 { print $2 }" | sort -g | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'; }
slowdown() { median "$1" '($1 + $2) / ($4 + $5)'; }
peer() { printf '%-6s %-62s %8.2f\n' '' "    $1" "$(slowdown "$2")"; }

# row NAME TARGET COMMAND...: each run is compared with the bare one just before, on the same load.
row() {
    rm -f bare inside whole heaptrack massif
    for _ in {1..7}; do
        timed bare "${@:3}"
        timed whole kit/scripts/memoria.sh --quien -- "${TIME[@]}" inside "${@:3}"
    done
    timed heaptrack heaptrack -o trace "${@:3}"
    timed massif valgrind --tool=massif --massif-out-file=profile "${@:3}"
    report "--quien / bare, CPU of the program, $1" "$(slowdown inside)" 1 '<=' "$2"
    report "    MiB more in the program" "$(median inside '$3 - $6')" 1024 '<=' 4
    report "    the whole tool, on this job of $(median bare '$1 + $2') s" "$(slowdown whole)" 1 '<=' "$2" | sed 's/^MISSED/over  /'
    peer heaptrack heaptrack
    peer Massif massif
}

row Lua 1.10 lua5.4 job.lua 300000
# Two long runs differ by more than is being measured. So the tool is compared with the program
# within one run, and that is multiplied by the program's own slowdown, from the pairs above.
own=$(slowdown inside)
rm inside whole
timed whole kit/scripts/memoria.sh --quien -- "${TIME[@]}" inside lua5.4 job.lua 2000000
read -r tool program < <(paste -d ' ' whole inside | awk -v own="$own" '{ print ($1 + $2) * own, $4 + $5 }')
report "--quien / bare, CPU of the whole tool, Lua for $program s" "$tool" "$program" '<=' 1.10
row sqlite3 1.10 sqlite3 :memory: '.read job.sql'
# heaptrack does not follow the driver's children, so this is the compiler proper.
g++ -E job.cpp >job.ii
row g++ 1.10 "$(g++ -print-prog-name=cc1plus)" -quiet -O2 -fpreprocessed job.ii
row "four threads" 1.10 ./job threads
row "a loop that only allocates" 1.5 ./job
finish
