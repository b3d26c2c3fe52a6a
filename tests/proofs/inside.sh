# shellcheck shell=bash
# What a proof can call inside another system, where $KIT is the kit. The only way out is standard output.

# record NAME COMMAND...: outside, both streams become the file NAME, and the status NAME.status. Here, $recorded.
record() {
    local status=0
    recorded=$("${@:2}" 2>&1 </dev/null) || status=$?
    printf '\n@@ %s\n%s\n@@ %s.status\n%s\n@@\n' "$1" "$recorded" "$1" "$status"
    return "$status"
}

# check_kit [labNN]: the live check. A lab that fails runs once more, to leave an output to read.
check_kit() {
    local lab labs
    record entorno "$KIT/scripts/entorno.sh"
    record check "$KIT/scripts/comprobar.sh" "$@" && return
    labs=$(awk '/^lab[0-9]+$/ { lab = $0 } /^(MAL|FALTA)/ && !seen[lab]++ { print lab }' <<<"$recorded")
    for lab in $labs; do
        # shellcheck disable=SC2016 # for the other shell
        record "$lab" bash -c '. "$KIT/scripts/lib/labs.sh"; nucleo ejecutar "$0"' "$lab"
    done
}

# The rest changes the system, and is only for a QEMU guest.

use_zram() { echo 256M >/sys/block/zram0/disksize && busybox mkswap /dev/zram0 && busybox swapon /dev/zram0; }
use_a_disk() { busybox mount -t ext4 /dev/vda /var/tmp && chmod 1777 /var/tmp; }

# in_group NAME MAX SWAP_MAX COMMAND...: in a new cgroup, as a container would run it.
in_group() (
    group=/sys/fs/cgroup/$1
    echo +memory >"${group%/*}/cgroup.subtree_control"
    mkdir -p "$group"
    echo "$2" >"$group/memory.max" && echo "$3" >"$group/memory.swap.max" &&
        echo 0 >"$group/cgroup.procs" && "${@:4}"
)
