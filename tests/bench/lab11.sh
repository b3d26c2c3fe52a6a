#!/usr/bin/env bash
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

# Trees of about 250 kB: up to 60 call chains, 80 frames deep.
for size in 45 450; do
    awk -v seed=1 -v snapshots=$size -v width=60 -v depth=80 -f kit/tests/support/profile.awk >$size.out
done
peak() { { env time -f %M kit/lab11/leer_massif "$1" >/dev/null; } 2>&1; }

lab=$(seconds 20 "kit/lab11/leer_massif 45.out")
report "ms_print / lab11, $(($(wc -c <45.out) / 1000000)) MB profile" "$(seconds 3 "ms_print 45.out")" "$lab" '>=' 20
report "lab11 time, ten times the profile" "$(seconds 5 "kit/lab11/leer_massif 450.out")" "$lab" '<=' 13
report "lab11 peak RSS, ten times the profile" "$(peak 450.out)" "$(peak 45.out)" '<=' 2

script=$(seconds 5 kit/scripts/massif.sh)
alone=$(seconds 5 "valgrind --tool=massif --time-unit=B kit/lab10/carga_massif")
report "seconds that massif.sh adds to Valgrind" "$(awk "BEGIN { print $script - $alone }")" 1 '<=' 1
finish
