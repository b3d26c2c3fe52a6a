#!/usr/bin/env bash
# The live check on Debian sid, here and on ARM64, and on btrfs with compression. Not in CI, because sid moves.

# shellcheck source=systems.sh
. "$(dirname "$0")/systems.sh"
# shellcheck source=debian.sh
. "$PROOFS/debian.sh"
# shellcheck source=qemu.sh
. "$PROOFS/qemu.sh"

# shellcheck disable=SC2317 # runs in the guest
on_btrfs() {
    mkfs.btrfs -q /dev/vda && busybox mount -t btrfs -o compress=zstd:1 /dev/vda /var/tmp || return
    record mounts cat /proc/mounts
    check_kit lab02
}

find "$CACHE"/ -maxdepth 1 -name 'sid-*' -mtime +0 -exec rm -rf {} + 2>/dev/null || true
bare='gnuplot limite lua lua54 lua55 procps swap swap_frio time valgrind'

root=$(debian_root sid "$(dpkg --print-architecture)" gcc libc6-dev make valgrind lua5.4)
save sid in_root "$root"
judge sid "$(grep -aom1 'Debian GLIBC [^)]*' "$root"/lib/*/libc.so.6)" "gnuplot lua55 procps time $(lacking_in_a_root)"

# Debian 13's kernel, with 4 KiB pages. The labs are cross-compiled here, and load sid's glibc there.
root=$(debian_root sid arm64 busybox-static btrfs-progs)
kernel=$(debian_kernel trixie arm64 arm64)
install_kit aarch64-linux-gnu
save sid-arm64 boot arm64 "$kernel" "$root" check_kit
judge sid-arm64 "$(grep -aom1 'Debian GLIBC [^)]*' "$root"/lib/*/libc.so.6)" "cache_fria discos expulsar $bare"

add_modules "$kernel" virtio_mmio virtio_blk crc32c_generic btrfs
truncate -s 1G disk
save btrfs boot arm64 "$kernel" "$root" on_btrfs -drive file=disk,format=raw,if=none,id=disk -device virtio-blk-device,drive=disk
verdict "btrfs: /var/tmp is compressed" "$SAVED/btrfs/console" grep -q '/var/tmp btrfs .*compress=zstd' "$SAVED/btrfs/mounts"
judge btrfs "lab 02, which maps a file" "$bare"
finish
