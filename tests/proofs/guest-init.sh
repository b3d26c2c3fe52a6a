#!/bin/sh
# PID 1 in the guest. Prints each output between "@@ NAME" and "@@", and powers off.
/bin/busybox --install -s /bin
export PATH=/bin
mkdir -p /proc /sys /dev /tmp /var/tmp
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -t devtmpfs dev /dev
ln -s /proc/self/fd /dev/fd

record() {
    name=$1
    shift
    "$@" >/tmp/output 2>&1 </dev/null || echo "exited with $?" >/tmp/output.failed
    printf '\n@@ %s\n' "$name"
    if [ -e /tmp/output.failed ]; then sed '/^FIN$/d' /tmp/output /tmp/output.failed; else cat /tmp/output; fi
    rm -f /tmp/output.failed
    echo @@
}

kit=/usr/lib/memlab
record entorno bash $kit/scripts/entorno.sh
for ranges in "$kit"/expected/lab*.txt; do
    lab=$(basename "$ranges" .txt)
    record "$lab" bash -c ". $kit/scripts/lib/labs.sh; ejecutar_lab $lab"
done
record thp cat /sys/kernel/mm/transparent_hugepage/enabled

for module in /modules/*; do insmod "$module"; done
echo 64M >/sys/block/zram0/disksize
mkswap /dev/zram0 && swapon /dev/zram0
mkfifo /tmp/ready
target swapped >/tmp/ready &
read -r pid </tmp/ready
record swap sh -c "$kit/lab08/leer_memoria $pid; grep VmSwap /proc/$pid/status; cat /proc/swaps"
poweroff -f
