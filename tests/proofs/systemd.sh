#!/usr/bin/env bash
# Usage: systemd.sh [SUITE]
# Labs 17 and 19 as a student has them: an ordinary user, under Debian's own systemd, with zram and a disk.
# Not in CI. Its lab17 and lab19, in .build/systems/systemd/, are the handouts' recorded runs.

# shellcheck source=systems.sh
. "$(dirname "$0")/systems.sh"
# shellcheck source=debian.sh
. "$PROOFS/debian.sh"
# shellcheck source=qemu.sh
. "$PROOFS/qemu.sh"

# shellcheck disable=SC2317 # runs in the guest
as_a_student() {
    local student=(setpriv --reuid=1000 --regid=1000 --clear-groups env XDG_RUNTIME_DIR=/run/user/1000)
    use_zram
    use_a_disk
    chmod 1777 /tmp
    record manager systemctl status user@1000 || return
    record version systemctl --version
    record entorno "${student[@]}" "$KIT/scripts/entorno.sh"
    record check "${student[@]}" sh -c "for lab in 17 18 19; do $KIT/scripts/comprobar.sh lab\$lab || exit; done"
    record lab17 "${student[@]}" "$KIT/lab17/intercambio"
    record lab19 "${student[@]}" "$KIT/labs/lab19/medir.sh"
    record paused "${student[@]}" sh -c "yes | $KIT/labs/lab19/medir.sh --mib 32 pausa"
    record alone "${student[@]}" "$KIT/lab19/limite"
    record left "${student[@]}" systemctl --user list-units --all --no-legend 'run-*.scope'

    # Where systemd does not delegate memory, it takes MemoryMax and applies nothing.
    systemctl stop user@1000 user-1000.slice
    mkdir -p /run/systemd/system/user-1000.slice.d
    printf '[Slice]\nDisableControllers=memory\n' >/run/systemd/system/user-1000.slice.d/z.conf
    systemctl daemon-reload && systemctl start user@1000
    record controllers cat /sys/fs/cgroup/user.slice/user-1000.slice/user@1000.service/cgroup.controllers
    record undelegated "${student[@]}" "$KIT/scripts/comprobar.sh" lab19
}

root=$(debian_root "${1:-trixie}" amd64 busybox-static systemd dbus-user-session util-linux mount)
kernel=$(debian_kernel "${1:-trixie}" amd64 cloud-amd64)
install_kit x86_64-linux-gnu
add_modules "$kernel" zram
add_disk "$kernel"

# What an installation would have made.
mkdir -p guest/etc/{pam.d,systemd/system}
printf '%s\n' root:x:0:0::/:/bin/sh messagebus:x:100:100::/:/bin/false student:x:1000:1000::/tmp:/bin/sh >guest/etc/passwd
printf '%s\n' root:x:0: messagebus:x:100: student:x:1000: >guest/etc/group
printf '%s\n' {auth,account,session}' required pam_permit.so' 'session optional pam_systemd.so' |
    tee guest/etc/pam.d/other >guest/etc/pam.d/systemd-user
printf '[Manager]\nShowStatus=no\n' >guest/etc/systemd/system.conf
tr -d - </proc/sys/kernel/random/uuid >guest/etc/machine-id
cat >guest/etc/systemd/system/proof.service <<'UNIT'
[Unit]
Wants=dbus.service systemd-logind.service user@1000.service
After=dbus.service systemd-logind.service user@1000.service
[Service]
Environment=KIT=/usr/lib/memlab
ExecStart=/bin/bash /proof
ExecStopPost=/usr/bin/busybox poweroff -f
StandardOutput=tty
UNIT

save systemd boot amd64 "$kernel" "$root" as_a_student "${DISK[@]}" -smp 2
saved=$SAVED/systemd
judge systemd "labs 17 to 19, as an ordinary user" 'gnuplot lua lua54 lua55 procps time valgrind'
((failed == 0)) || finish
echo "# $(head -n1 "$saved/version"); $(grep kernel= "$saved/entorno")"
verdict "systemd: no row is omitted" "$saved/check" test -z "$(omitted "$saved/check")"
is_sound() { "$RAIZ/scripts/comprobar.sh" "$@" >log; }
verdict "systemd: pausa works through systemd-run" log is_sound lab19 "$saved/paused"
verdict "systemd: outside a group, limite refuses" "$saved/alone" grep -q 'no se ejecuta' "$saved/alone"
verdict "systemd: no scope is left" "$saved/left" test -z "$(<"$saved/left")"
verdict "systemd: the user can be denied the memory controller" "$saved/controllers" grep -qvE 'memory|No such' "$saved/controllers"
verdict "systemd: with memory not delegated, lab 19 is omitted" "$saved/undelegated" grep -qx 77 "$saved/undelegated.status"
finish
