#!/usr/bin/env bash
# Usage: run.sh TAGS [CMOCKA_PROGRAM...]
# Runs those programs, then the bats tests that TAGS selects, several files at once, and adds up their TAP.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

command -v bats >/dev/null || {
    echo "bats is missing: run scripts/preparar.sh --pruebas" >&2
    exit 1
}

# A file's lines are printed together, when it ends.
one_file() {
    local tap
    tap=$(bats --tap --timing --print-output-on-failure --filter-tags "$1" "$2" 2>&1 </dev/null) ||
        tap+=$'\n'"not ok - $2 exited with $?"
    [[ $tap == 1..0 ]] || flock "$0" echo "# $2"$'\n'"$tap"
}
export -f one_file
export BATS_TEST_TIMEOUT=${BATS_TEST_TIMEOUT:-300}

{
    for unit in "${@:2}"; do
        CMOCKA_MESSAGE_OUTPUT=TAP "$unit" || echo "not ok - $unit exited with $?"
    done
    # The long ones go first, so that none is left running alone. Many tests wait more than they compute.
    printf '%s\n' tests/{kit/course,labs/handouts,kit/install,*/*}.bats | awk '!seen[$0]++' |
        xargs -n 1 -P $((2 * $(nproc))) bash -c 'one_file "$@"' tests/run.sh "$1"
} 2>&1 | awk -f tests/support/totals.awk
