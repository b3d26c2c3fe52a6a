#!/usr/bin/env bash
# The live check under other toolchains and habits. Each must lack what this machine lacks anyway, plus exactly
# what its change takes away. Habits that cannot hide one another share a run.

# shellcheck source=systems.sh
. "$(dirname "$0")/systems.sh"
need clang musl-gcc gawk mawk localedef taskset

# build_and_check MAKE_ARGUMENT COMMAND_PREFIX...: with no argument, it reuses the checkout's own objects.
build_and_check() {
    local kit="$folder/my kit"
    copy_kit "$kit"
    [[ $1 ]] || cp -a "$RAIZ"/.build/{common,labs,scripts} "$kit/.build"
    ((EUID != 0)) || chown -R 65534 "$kit"
    { "${@:2}" make -s -j2 -C "$kit" ${1:+"$1"} && KIT=$kit "${@:2}" bash -c "$(inside_script check_kit)"; } 2>&1 || true
    rm -rf "$kit"
}

# habit NAME DESCRIPTION LOSES MAKE_ARGUMENT COMMAND_PREFIX...
habit() {
    save "$1" build_and_check "${@:4}"
    judge "$1" "$2" "$here $3"
}

make -s -j2 -C "$RAIZ" all
here=$("$RAIZ/scripts/entorno.sh" | lacking)
folder=$TMP

localedef -i es_ES -f UTF-8 "$TMP/es_ES.UTF-8"
spanish=(LOCPATH="$TMP" LC_ALL=es_ES.UTF-8)
for awk in gawk mawk; do
    mkdir $awk
    ln -s "$(type -P $awk)" $awk/awk
done

user=(env)
((EUID != 0)) || user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
chmod a+rx "$TMP"
cpu=$(awk -F '[\t,-]' '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)

habit clang "with gawk, under es_ES.UTF-8" '' CC=clang env PATH="$TMP/gawk:$PATH" "${spanish[@]}"
habit O0 "with mawk, under es_ES.UTF-8" '' CFLAGS=-O0 env PATH="$TMP/mawk:$PATH" "${spanish[@]}"
habit O3 "on one CPU" '' CFLAGS=-O3 taskset -c "$cpu"
habit musl "as an ordinary user" 'arenas glibc' CC=musl-gcc "${user[@]}"
habit hugetlb "malloc on huge pages, as an ordinary user" '' '' "${user[@]}" env GLIBC_TUNABLES=glibc.malloc.hugetlb=1

mkdir bare
cp -s /usr/bin/* bare 2>/dev/null || true
rm -f bare/{valgrind,gnuplot,lua}*
folder=$(mktemp -d /dev/shm/memlab.XXXXXX)
trap 'rm -rf "$folder"; recoger' EXIT
habit bare "no Valgrind, gnuplot or Lua; checkout and TMPDIR on tmpfs" 'cache_fria expulsar gnuplot lua lua54 lua55 valgrind' '' \
    env PATH="$TMP/bare" TMPDIR="$folder"
finish
