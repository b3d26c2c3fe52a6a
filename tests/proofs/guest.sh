#!/usr/bin/env bash
# Usage: guest.sh ppc64el | arm64
# The live check on another kernel and page size, under QEMU.

# shellcheck source=systems.sh
. "$(dirname "$0")/systems.sh"
# shellcheck source=debian.sh
. "$PROOFS/debian.sh"
# shellcheck source=qemu.sh
. "$PROOFS/qemu.sh"

arch=${1:-}
case $arch in
ppc64el) suite=bookworm flavour=powerpc64le triplet=powerpc64le-linux-gnu kib=64 link=static flags=-static ;;
arm64) suite=trixie flavour=arm64-16k triplet=aarch64-linux-gnu kib=16 link=dynamic flags='' ;;
*) otra_opcion --help ;;
esac

# shellcheck disable=SC2317 # runs in the guest
in_the_guest() {
    check_kit
    record thp cat /sys/kernel/mm/transparent_hugepage/enabled

    echo 64M >/sys/block/zram0/disksize
    busybox mkswap /dev/zram0 && busybox swapon /dev/zram0
    read -r pid < <(target swapped)
    record swap sh -c "$KIT/lab08/leer_memoria $pid; grep VmSwap /proc/$pid/status; cat /proc/swaps"
}

root=$(debian_root "$suite" "$arch" busybox-static)
kernel=$(debian_kernel "$suite" "$arch" "$flavour")
install_kit "$triplet" LDFLAGS="$flags"
"$triplet-gcc" -D_GNU_SOURCE -static -pthread -o guest/usr/bin/target "$RAIZ/tests/support/target.c"
[[ $arch != ppc64el ]] || add_modules "$kernel" lzo-rle # this zram asks for it only when it starts
add_modules "$kernel" zram
save "$arch" boot "$arch" "$kernel" "$root" in_the_guest
saved=$SAVED/$arch

is_the_other_machine() { grep -q "^página: $((kib * 1024))" "$saved/entorno" && grep -qF '[always]' "$saved/thp"; }
verdict "$arch: boots with $kib KiB pages and THP always" "$saved/console" is_the_other_machine
((failed == 0)) || finish
echo "# $(grep kernel= "$saved/entorno")"

# The guest has none of the optional tools and no disk: its only file system lives in RAM.
judge "$arch" "$link binaries" 'cache_fria discos gnuplot lua lua54 lua55 procps time valgrind'

sees_the_swap() {
    [[ $(dato Swap "$1") == 8192 && $(dato SwapPss "$1") == 8192 ]] &&
        (($(dato RSS "$1") < 8192)) &&
        awk '/^VmSwap/ { status = $2 } /zram0/ { used = $4 } END { exit !(status == 8192 && used >= 8192) }' "$1"
}
verdict "$arch: lab08 reports 8 MiB paged out to zram" "$saved/swap" sees_the_swap "$saved/swap"
finish
