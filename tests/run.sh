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
} 2>&1 | tee .build/tests.tap

# A runner's own exit counts only when no test explains it, as after a crash.
awk '/^not ok - .* exited with/ { crashed++; next }
     /^not ok/ { failed++ }
     /^ok/ { if (tolower($0) ~ /# skip/) skipped++; else passed++ }
     END {
         if (!failed) failed = crashed
         printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
         exit failed > 0
     }' .build/tests.tap | tee .build/totals
