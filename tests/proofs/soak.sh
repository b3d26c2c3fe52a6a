#!/usr/bin/env bash
# Usage: soak.sh RUNS
# Runs `make check` RUNS times, half of them on a machine under load, and prints TAP.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$0")/../../scripts/lib/comun.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || otra_opcion --help
unset MAKEFLAGS
make -s -C "$RAIZ" all herramientas

# checks LABEL COUNT
checks() {
    local run
    for ((run = 1; run <= $2; run++)); do
        if make -s -C "$RAIZ" check >"$TMP/$1" 2>&1; then
            echo "ok - make check, $1, run $run: $(tail -n1 "$TMP/$1")"
            sed -n '/bien al repetirlo/s/^/# /p' "$TMP/$1"
        else
            touch "$TMP/failed"
            echo "not ok - make check, $1, run $run"
            grep -v '^BIEN' "$TMP/$1" | sed 's/^/# /'
        fi
    done
}

# Fills the page cache, then evicts its own file and whatever of the labs is not mapped.
churn() {
    local file
    until [[ -e $TMP/stop ]]; do
        dd if=/dev/zero of="$TMP/churn" bs=1M count=256 conv=fsync status=none
        for file in "$TMP/churn" "$RAIZ"/lab[0-9][0-9]/*; do dd if="$file" iflag=nocache count=0 status=none; done
        cat "$TMP/churn" >/dev/null
    done
}

spin() { until [[ -e $TMP/stop ]]; do :; done; }

loaded=$(($1 / 2))
churn &
spin &
streams=() # four at once, each a load for the others
for stream in 0 1 2 3; do
    checks "loaded $stream" $(((loaded + stream) / 4)) &
    streams+=($!)
done
wait "${streams[@]}"
touch "$TMP/stop"
wait
checks quiet $(($1 - loaded))
[[ ! -e $TMP/failed ]]
