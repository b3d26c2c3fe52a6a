#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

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

@test "lab06: passes with a large cat, and after a large child of its launcher" {
    counts_pages
    printf '%s\n' '#include <string.h>' '#include <unistd.h>' 'char big[9 << 20];' \
        'int main(void) { memset(big, 1, sizeof big); while (read(0, big, 1) == 1) write(1, big, 1); }' |
        cc -w -x c -o cat -
    PATH=$PWD:$PATH sh -c 'cat </dev/null; exec "$0" --mib 1' "$ROOT/lab06/picos" >saved
    between "$(value Rss "$(grep cat: saved)")" 9216 16384
    between "$(value RUSAGE_CHILDREN "$(<saved)")" 4096 16384
    run -0 "$ROOT/scripts/comprobar.sh" lab06 saved
}
