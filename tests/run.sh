#!/usr/bin/env bash
# Runs the cmocka programs given as arguments, then the bats files side by side, and adds up their TAP.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

command -v bats >/dev/null || {
    echo "bats is missing: run scripts/preparar.sh --pruebas" >&2
    exit 1
}

# A file's lines are printed together, when it ends.
one_file() {
    local tap
    tap=$(bats --tap --print-output-on-failure "$1" 2>&1 </dev/null) || tap+=$'\n'"not ok - $1 exited with $?"
    flock "$0" echo "# $1"$'\n'"$tap"
}
export -f one_file
export BATS_TEST_TIMEOUT=${BATS_TEST_TIMEOUT:-300}

{
    for unit; do
        CMOCKA_MESSAGE_OUTPUT=TAP "$unit" || echo "not ok - $unit exited with $?"
    done
    # The slow ones go first, so that none is left running alone.
    printf '%s\n' tests/{handouts,install,course,*}.bats | awk '!seen[$0]++' |
        xargs -n 1 -P $(($(nproc) + 1)) bash -c 'one_file "$1"' tests/run.sh
} 2>&1 | awk -f tests/support/totals.awk
