#!/usr/bin/env bash
# Runs the cmocka programs given as arguments, then every bats file, and adds up their TAP.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

command -v bats >/dev/null || {
    echo "bats is missing: run scripts/preparar.sh --pruebas" >&2
    exit 1
}

{
    for unit; do
        CMOCKA_MESSAGE_OUTPUT=TAP "$unit" || echo "not ok - $unit exited with $?"
    done
    bats --tap --print-output-on-failure tests </dev/null || echo "not ok - bats exited with $?"
} 2>&1 | awk -f tests/support/totals.awk
