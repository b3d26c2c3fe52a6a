#!/usr/bin/env bash
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

# The scheduler's own count, in ns, between two moments: start-up is left out for all three.
on_cpu() { for pid; do cat "/proc/$pid/schedstat"; done | awk '{ ns += $1 } END { printf "%.0f\n", ns }'; }

sleep 600 &
watched=$!
kit/lab13/monitor --pid $watched >/dev/null &
ours=$!
pidstat -r -d -p $watched 1 >/dev/null &
peers=($!)
vmstat 1 >/dev/null &
peers+=($!)

sleep 1.5
ours_before=$(on_cpu $ours) peers_before=$(on_cpu "${peers[@]}")
sleep 10
report "lab13 / pidstat + vmstat, CPU microseconds a sample" $((($(on_cpu $ours) - ours_before) / 10000)) \
    $((($(on_cpu "${peers[@]}") - peers_before) / 10000)) '<=' 1
finish
