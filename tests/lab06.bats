#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

@test "lab06: passes its ranges, and its peak is the one seen from outside" {
    run -0 "$ROOT/scripts/comprobar.sh" lab06
    paused "$ROOT/lab06/picos"
    advance
    advance
    same "$(value VmHWM "$(phase 'región devuelta' "$(<paused.txt)")")" "$(awk '/^VmHWM/ { print $2 }' "/proc/$pid/status")"
}

@test "lab06 wrong: the brief peak is never given back" {
    wrong lab06/picos.c 's/devolver\(ocupar\(bytes\), bytes\)/ocupar(bytes)/' 'un pico entre dos muestras > hijo.después'
}

@test "lab06 wrong: the current value printed as the peak" {
    wrong lab06/picos.c 's/procfs_status\("VmHWM"\)/procfs_status("VmRSS")/' 'región devuelta > VmHWM'
}
