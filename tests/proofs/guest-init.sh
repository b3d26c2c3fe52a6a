#!/bin/bash
# PID 1 in a guest of qemu.sh.
export PATH=/usr/bin:/usr/sbin KIT=/usr/lib/memlab
busybox mount -t proc proc /proc
busybox mount -t sysfs sys /sys
busybox mount -t devtmpfs dev /dev
ln -s /proc/self/fd /dev/fd
ln -s /proc/self/fd/0 /dev/stdin
ln -s /proc/self/fd/1 /dev/stdout
ln -s /proc/self/fd/2 /dev/stderr
if [[ -e /modules/order ]]; then
    while read -r module; do busybox insmod "/modules/$module.ko"; done </modules/order
fi
[[ ! -e /etc/systemd/system/proof.service ]] || exec /usr/lib/systemd/systemd --unit=proof.service
bash /proof
busybox poweroff -f
