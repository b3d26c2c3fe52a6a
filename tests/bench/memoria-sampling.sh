#!/usr/bin/env bash
# What memoria.sh costs. Needs a quiet machine, 5 GiB free and about five minutes.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
RUNS=${RUNS:-15}

cc -O2 -D_GNU_SOURCE -o churn kit/tests/support/churn.c
median() { sort -g "$1" | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'; }
fastest() { sort -g "$1" | head -n1; }

# The command times itself, and the two kinds of run take turns, so that a drift hits both. A shared
# host slows some runs by a third, while the watch slows them all: so the fastest are compared.
for mib in 100 4096; do
    rm -f bare watched around
    for ((run = 0; run < RUNS; run++)); do
        ./churn $mib 8000 >>bare
        rm -rf resultados
        start=$(date +%s.%N)
        kit/scripts/memoria.sh -- ./churn $mib 8000 >out
        end=$(date +%s.%N)
        head -n1 out >>watched
        awk "NR == 1 { print $end - $start - \$1 }" out >>around
    done
    report "a command of $mib MiB, under memoria.sh / bare" "$(fastest watched)" "$(fastest bare)" '<=' 1.03
    report "seconds that memoria.sh adds before and after it" "$(median around)" 1 '<=' 0.5
done

echo 'local t = {} for i = 1, 2000000 do t[i % 200000] = {i, tostring(i)} end' >job.lua
rm bare watched
for _ in {1..7}; do
    seconds 1 "lua5.4 job.lua" >>bare
    seconds 1 "kit/scripts/memoria.sh -- lua5.4 job.lua" >>watched
done
bare=$(median bare) ours=$(median watched)
report "a Lua job, the whole of memoria.sh / bare" "$ours" "$bare" '<=' "$(awk "BEGIN { printf \"%.2f\", 1.03 + 0.5 / $bare }")"
finish
