#!/usr/bin/env bash
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

cc -D_GNU_SOURCE -pthread -o target kit/tests/support/target.c
./target sleepers 5000 >ready &
until [[ -s ready ]] && (($(pgrep -cxP $! sleep) == 5000)); do
    kill -0 $!
    sleep 0.2
done
mapfile -t pids < <(pgrep -P $!)
few=("${pids[@]:0:500}")
ulimit -n 32

lab=$(seconds 60 "kit/lab08/leer_memoria ${few[*]}")
report "lab08 / cat of the rollups, 500 processes" "$lab" \
    "$(seconds 60 "cat $(printf '/proc/%s/smaps_rollup ' "${few[@]}")")" '<=' 1.3
report "lab08, 5000 / 500 processes, 32 descriptors" "$(seconds 10 "kit/lab08/leer_memoria ${pids[*]}")" "$lab" '<=' 13
finish
