#!/usr/bin/env bash
# Usage: guest.sh ppc64el | arm64
# The live check on another kernel and page size, under QEMU, with zram and cgroup v2.

# shellcheck source=systems.sh
. "$(dirname "$0")/systems.sh"
# shellcheck source=debian.sh
. "$PROOFS/debian.sh"
# shellcheck source=qemu.sh
. "$PROOFS/qemu.sh"

arch=${1:-}
case $arch in
ppc64el) # with no disk: its only file system lives in RAM
    suite=bookworm flavour=powerpc64le triplet=powerpc64le-linux-gnu kib=64 link=static flags=-static
    lacks='cache_fria discos escaneo expulsar tablas' no_disk=cache_fria no_tables=tablas
    ;;
arm64)
    suite=trixie flavour=arm64-16k triplet=aarch64-linux-gnu kib=16 link=dynamic flags=''
    lacks='' no_disk='' no_tables=''
    ;;
*) otra_opcion --help ;;
esac

# shellcheck disable=SC2317 # runs in the guest
in_the_guest() {
    local limite=$KIT/lab19/limite program mode
    if [[ -e /dev/vda ]]; then
        use_a_disk
        busybox fallocate -l 64M /var/tmp/swap && busybox mkswap /var/tmp/swap && busybox swapon /var/tmp/swap
        record swap_file "$KIT/scripts/comprobar.sh" lab17
        busybox swapoff /var/tmp/swap
    fi
    for mode in 1 2; do
        echo "$mode" >/proc/sys/vm/overcommit_memory
        record "overcommit_$mode" "$KIT/scripts/comprobar.sh" lab18
    done
    echo 0 >/proc/sys/vm/overcommit_memory

    use_zram
    busybox mount -t cgroup2 none /sys/fs/cgroup
    check_kit
    record thp cat /sys/kernel/mm/transparent_hugepage/enabled

    read -r pid < <(target swapped)
    record swap sh -c "$KIT/lab08/leer_memoria $pid; grep VmSwap /proc/$pid/status; cat /proc/swaps"

    # With large pages, the other probes would not fit in the group.
    "$KIT/lab00/entorno" >/tmp/report
    record limited in_group small 64M 0 "$KIT/scripts/comprobar.sh" --entorno /tmp/report lab19
    for program in /wrong/*; do
        case $program in
        *lab17*) record "${program##*/}" "$program" ;;
        *fits) record "${program##*/}" in_group small 64M 0 "$program" ;;
        *) TMPDIR=/tmp record "${program##*/}" in_group small 64M 0 "$program" ;; # with no disk it is quick
        esac
    done

    if [[ -e /opt/killed ]]; then
        cd /tmp && record leak "$KIT/scripts/memoria.sh" /opt/list_filter
        record killed in_group small 64M 0 "$KIT/scripts/memoria.sh" /opt/killed
    fi

    record unlimited in_group unlimited max 0 "$limite"
    record large in_group large 257M 0 "$limite"
    record tiny in_group tiny 32M 0 "$limite"
    record under_tiny in_group tiny/inner 64M 0 "$limite"
    record swapping in_group swapping 64M max "$limite"
    echo 1 >/sys/fs/cgroup/small/memory.oom.group
    record all_die in_group small 64M 0 "$limite"
    record probe_large in_group large 257M 0 bash "$KIT/scripts/lib/grupo.sh" true
}

# Name, edit, and the row that must catch it.
WRONG=(
    'lab17-cold|s/bytes, MADV_PAGEOUT/bytes, MADV_COLD/|anónima expulsada > región.Swap'
    'lab17-alone|/^    hijo_despedir/d; s/esperar_turno(hijo);/& hijo_despedir(hijo);/|con un hijo > región.SwapPss'
    'lab19-sparse|s/temporal_llenar(crear_memfd(), datos)/(void)!ftruncate(crear_memfd(), (off_t)datos)/|memfd escrito > Δgrupo.shmem'
    'lab19-reads|s/region_escribir/region_leer/|un hijo se pasa > hijo.señal'
)
[[ $arch != arm64 ]] || WRONG+=('lab19-fits|s/llenar_la_cache(2 \* limite)/llenar_la_cache(limite \/ 4)/|archivo releído > lectura.disco')

root=$(debian_root "$suite" "$arch" busybox-static)
kernel=$(debian_kernel "$suite" "$arch" "$flavour")
install_kit "$triplet" LDFLAGS="$flags"
"$triplet-gcc" -D_GNU_SOURCE -static -pthread -o guest/usr/bin/target "$RAIZ/tests/support/target.c"
mkdir guest/wrong guest/opt
for source in labs/sintomas/killed tests/diagnosis/programs/list_filter; do
    [[ $flags ]] || "$triplet-gcc" -g -o "guest/opt/${source##*/}" "$RAIZ/$source.c"
done
for wrong in "${WRONG[@]}"; do
    IFS='|' read -r name edit _ <<<"$wrong"
    cp -r "sources/labs/${name%-*}" "$name"
    sed -i "$edit" "$name"/*.c
    "$triplet-gcc" ${flags:+"$flags"} -Isources/common -o "guest/wrong/$name" "$name"/*.c guest/usr/lib/memlab/.build/libcommon.a
done
[[ $arch != ppc64el ]] || add_modules "$kernel" lzo-rle # this zram asks for it only when it starts
add_modules "$kernel" zram
DISK=()
[[ $arch != arm64 ]] || add_disk "$kernel"
save "$arch" boot "$arch" "$kernel" "$root" in_the_guest "${DISK[@]}"
saved=$SAVED/$arch

is_the_other_machine() { grep -q "^página: $((kib * 1024))" "$saved/entorno" && grep -qF '[always]' "$saved/thp"; }
verdict "$arch: boots with $kib KiB pages and THP always" "$saved/console" is_the_other_machine
((failed == 0)) || finish
echo "# $(grep kernel= "$saved/entorno")"

# The guests have none of the optional tools, and no systemd to give them a group.
judge "$arch" "$link binaries" "gnuplot limite lua lua54 lua55 procps time valgrind $lacks"

sees_the_swap() {
    grep -q ' Swap=8192 KiB' "$1" && grep -q ' SwapPss=8192 KiB' "$1" &&
        (($(grep -om1 ' RSS=[0-9]*' "$1" | cut -d= -f2) < 8192)) &&
        awk '/^VmSwap/ { status = $2 } /zram0/ { used = $4 } END { exit !(status == 8192 && used >= 8192) }' "$1"
}
verdict "$arch: lab08 reports 8 MiB paged out to zram" "$saved/swap" sees_the_swap "$saved/swap"

# passes_without RECORD CAPABILITIES: no MAL or FALTA, and only those omit rows.
passes_without() { [[ $(<"$saved/$1.status") == 0 && $(omitted "$saved/$1") == "$2" ]]; }
also() { verdict "$arch: $1, omitting ${3:-nothing}" "$saved/$2" passes_without "$2" "$3"; }
also "lab19 passes in a group of 64 MiB" limited "$no_disk"
also "lab18 passes with overcommit_memory at 1" overcommit_1 "$no_tables"
also "lab18 passes with overcommit_memory at 2" overcommit_2 "direcciones${no_tables:+ tablas}"
[[ $no_disk ]] || also "lab17 passes with swap in a file" swap_file swap_frio

# The guest has no addr2line, so a finding has its function but not its line.
finds() { verdict "$arch: memoria.sh $1" "$saved/$2" grep -q "hallazgo 1: $3" "$saved/$2"; }
if [[ $link == dynamic ]]; then
    finds "finds a small leak, exactly" leak 'tipo="malloc"; nivel="problema".*función=.*exacto=1'
    finds "sees a kill for lack of memory" killed 'tipo="límite"; nivel="problema"'
fi

printf 'FASE: capacidades\n  swap=1; limite=1\nFIN\n' >lacks-nothing
is_caught() {
    "$RAIZ/scripts/comprobar.sh" --entorno lacks-nothing "${1%-*}" "$saved/$1" >log 2>&1
    grep -qF "MAL     $2" log
}
for wrong in "${WRONG[@]}"; do
    IFS='|' read -r name _ row <<<"$wrong"
    verdict "$arch: $name gets MAL on $row" log is_caught "$name" "$row"
done

refuses() { [[ $(<"$saved/$1.status") == 1 ]] && grep -qF "$2" "$saved/$1" && ! grep -q FASE "$saved/$1"; }
for group in unlimited:memory.max large:memory.max tiny:memory.max under_tiny:superior swapping:memory.swap.max \
    all_die:memory.oom.group; do
    verdict "$arch: lab19 refuses the group «${group%:*}»" "$saved/${group%:*}" refuses "${group%:*}" "${group#*:}"
done
verdict "$arch: so does its probe, at 257 MiB" "$saved/probe_large" grep -qx 77 "$saved/probe_large.status"
finish
