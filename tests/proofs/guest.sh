#!/usr/bin/env bash
# Runs every lab on Debian's ppc64el kernel (64 KiB pages, THP always) under QEMU, with no network, and
# checks the saved output here against the same expected/.

# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
CROSS=powerpc64le-linux-gnu
need qemu-system-ppc64 $CROSS-gcc cpio apt-get
packages=$RAIZ/.build/ppc64el

# A private apt state, so that the host's architectures and package lists stay as they are.
download() {
    local image apt=(-o APT::Architecture=ppc64el -o APT::Architectures=ppc64el -o APT::Sandbox::User="$(id -un)"
        -o Dir::State="$TMP/apt" -o Dir::State::status="$TMP/apt/status" -o Dir::Cache="$TMP/apt")
    mkdir -p apt/lists/partial unpacked "$RAIZ/.build"
    touch apt/status
    apt-get -qq "${apt[@]}" update
    image=$(apt-cache "${apt[@]}" depends linux-image-powerpc64le | awk '$1 == "Depends:" { print $2 }')
    apt-get -qq "${apt[@]}" download "$image" busybox-static bash-static
    for deb in *.deb; do dpkg-deb -x "$deb" unpacked; done
    mkdir -p keep/modules
    cp unpacked/boot/vmlinu* keep/kernel
    find unpacked -type f \( -name busybox -o -name bash-static \) -path '*/bin/*' -exec cp {} keep \;
    order=0
    for module in lzo_compress lzo-rle zsmalloc zram; do
        find unpacked -name "$module.ko*" -exec cp {} "keep/modules/$((order += 1))-$module.ko" \;
    done
    mv keep "$packages"
}
[[ -d $packages ]] || LC_ALL=C download

copy_sources sources
make -s -j2 -C sources install CC=$CROSS-gcc AR=$CROSS-ar LDFLAGS=-static DESTDIR="$TMP/root" PREFIX=/usr
mkdir root/bin
cp -r "$packages/modules" root
cp "$packages/busybox" root/bin
cp "$packages/bash-static" root/bin/bash
ln -s busybox root/bin/sh
ln -s /bin/busybox root/usr/bin/env
cp "$RAIZ/tests/proofs/guest-init.sh" root/init
$CROSS-gcc -D_GNU_SOURCE -static -pthread -o root/bin/target "$RAIZ/tests/support/target.c"
(cd root && find . | cpio --quiet -o -H newc -R 0:0) >initramfs

timeout 900 qemu-system-ppc64 -accel tcg -M pseries,x-vof=on -cpu power9 -m 2G -nic none -vga none -nographic -no-reboot \
    -kernel "$packages/kernel" -initrd initramfs -append 'console=hvc0 loglevel=1 panic=-1' </dev/null >console 2>&1 &
wait $! || true
mkdir saved
tr -d '\r' <console | awk '/^@@/ { file = $2; next } file { print >("saved/" file) }'

is_the_other_machine() { grep -q '^página: 65536' saved/entorno && grep -qF '[always]' saved/thp; }
verdict "guest: boots with 64 KiB pages and THP always" console is_the_other_machine
((failed == 0)) || finish
echo "# $(grep kernel= saved/entorno)"

check() {
    cp "saved/$1" log
    "$RAIZ/scripts/comprobar.sh" --entorno saved/entorno "$1" "saved/$1" >>log 2>&1
}
for lab in $(todos_los_labs); do
    verdict "guest: $lab" log check "$lab"
    cat log >>all
done
echo "# $(grep -c ^BIEN all) BIEN, $(grep -c ^OMITIDA all) OMITIDA"

# The guest has no Valgrind and no Lua, and its only file system lives in RAM.
verdict "guest: omits only what it lacks" saved/entorno test "$(omitted all)" = "cache_fria lua54 lua55 valgrind"

sees_the_swap() {
    [[ $(dato Swap saved/swap) == 8192 && $(dato SwapPss saved/swap) == 8192 ]] &&
        (($(dato RSS saved/swap) < 8192)) &&
        awk '/^VmSwap/ { status = $2 } /zram0/ { used = $4 } END { exit !(status == 8192 && used >= 8192) }' saved/swap
}
verdict "guest: lab08 reports 8 MiB paged out to zram" saved/swap sees_the_swap
finish
