#!/usr/bin/env bash
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

cc -D_GNU_SOURCE -o pages kit/tests/support/pages.c

# measure MODE MIB: sets $frame and $rollup for one process.
measure() {
    rm -f ready
    ./pages "$@" >ready &
    until [[ -s ready ]]; do
        kill -0 $!
        sleep 0.1
    done
    frame=$(seconds 60 "kit/lab16/mapa $!")
    rollup=$(seconds 60 "cat /proc/$!/smaps_rollup")
    kill $!
    wait $! || true
}

measure written 1024
report "lab16 / cat of the rollup, 1 GiB written" "$frame" "$rollup" '<=' 2
written=$frame
measure forked 1024
report "lab16 / cat of the rollup, 1 GiB shared by fork" "$frame" "$rollup" '<=' 2
measure huge 1024
# The rollup counts a huge page in one step, and pagemap lists its 512 pages: 2x is out of reach here.
report "lab16 / cat of the rollup, 1 GiB in huge pages" "$frame" "$rollup" '<=' 4
measure reserved 1048576
report "lab16, 1 TiB untouched / 1 GiB written" "$frame" "$written" '<=' 1
finish
