# shellcheck shell=bash
# Boots a guest under QEMU, with no network. It lives in RAM: a root from debian.sh, and over it whatever the
# proof has put in ./guest/.

PATH=$PATH:/usr/sbin
need cpio mkfs.ext4

# install_kit TRIPLET MAKE_ARGUMENT...: the kit, cross-compiled, as /usr/lib/memlab.
install_kit() {
    need "$1-gcc"
    copy_sources sources
    make -s -j2 -C sources install CC="$1-gcc" AR="$1-ar" DESTDIR="$TMP/guest" PREFIX=/usr "${@:2}"
    install -D /dev/stdin "$TMP/guest/usr/bin/make" <<<'#!/bin/bash' # a guest has no compiler, and nothing to rebuild
}

# add_modules KERNEL MODULE...: the guest loads them in this order, each after those that it depends on.
add_modules() {
    local module file depends
    mkdir -p guest/modules
    for module in "${@:2}"; do
        ! grep -q "/${module//[-_]/[-_]}\.ko" "$1"/lib/modules/*/modules.builtin || continue
        [[ ! -e guest/modules/$module.ko ]] || continue
        file=$(find "$1/lib/modules" -name "${module//[-_]/[-_]}.ko*")
        [[ $file ]] || fallar "this kernel has no module $module"
        xz -dcf "$file" >"guest/modules/$module.ko"
        IFS=, read -ra depends < <(tr '\0' '\n' <"guest/modules/$module.ko" | LC_ALL=C sed -n 's/^depends=//p')
        add_modules "$1" "${depends[@]}"
        echo "$module" >>guest/modules/order
    done
}

# add_disk KERNEL: an empty disk for use_a_disk. Give boot "${DISK[@]}".
add_disk() {
    add_modules "$1" virtio_pci virtio_blk crc32c_generic ext4
    truncate -s 1G disk
    mkfs.ext4 -q -b 4096 disk
    # shellcheck disable=SC2034,SC2054 # for the proof; the commas are QEMU's
    DISK=(-drive file=disk,format=raw,if=none,id=disk,cache=unsafe -device virtio-blk-pci,drive=disk,romfile=)
}

archive() { (cd "$1" && find . | cpio --quiet -o -H newc -R 0:0); }

# boot ARCH KERNEL ROOT FUNCTION QEMU_OPTION...: runs that function of ours in the guest, where it can use
# inside.sh, and prints the console. ROOT must have busybox-static.
boot() {
    local qemu console
    case $1 in
    ppc64el) qemu=(qemu-system-ppc64 -M 'pseries,x-vof=on' -cpu power9 -vga none) console=hvc0 ;;
    arm64) qemu=(qemu-system-aarch64 -M virt -cpu neoverse-n1) console=ttyAMA0 ;;
    amd64) qemu=(qemu-system-x86_64 -M q35 -vga none) console=ttyS0 ;;
    *) fallar "no machine for $1" ;;
    esac
    need "${qemu[0]}"
    install -D "$PROOFS/guest-init.sh" guest/init
    inside_script "$4" >guest/proof
    { archive "$3" && archive guest; } >initramfs
    timeout 900 "${qemu[@]}" -accel tcg -m 3G -nic none -nographic -no-reboot -kernel "$2"/boot/vmlinu* \
        -initrd initramfs -append "console=$console loglevel=1 panic=-1" "${@:5}" </dev/null 2>&1 &
    wait $! || echo "QEMU exited with $?"
}
