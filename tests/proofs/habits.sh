#!/usr/bin/env bash
# `make check` under other toolchains and habits. Each must omit what this machine omits anyway, plus
# exactly what its change takes away.

# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
need clang musl-gcc gawk mawk localedef taskset

# passes FOLDER LOSES MAKE_ARGUMENTS COMMAND_PREFIX...
passes() {
    local arguments wanted
    read -ra arguments <<<"$3"
    copy_sources "$1"
    ((EUID != 0)) || chown -R 65534 "$1"
    "${@:4}" make -s -j2 -C "$1" "${arguments[@]}" check >log 2>&1 || return
    wanted=$(xargs -n1 <<<"$baseline $2" | LC_ALL=C sort -u | xargs)
    [[ $(omitted log) == "$wanted" ]] || { echo "should omit exactly: $wanted" >>log && false; }
}

# habit NAME LOSES MAKE_ARGUMENTS COMMAND_PREFIX...
habit() {
    verdict "$1${2:+ (omits $2)}" log passes "${folder:-$TMP}/my kit" "${@:2}"
    echo "# $(tail -n1 log)"
    rm -rf "${folder:-$TMP}/my kit"
}

copy_sources plain
make -s -j2 -C plain check >log 2>&1 || true
baseline=$(omitted log)

habit clang '' CC=clang env
habit musl 'arenas glibc' CC=musl-gcc env
habit -O0 '' CFLAGS=-O0 env
habit -O3 '' CFLAGS=-O3 env

localedef -i es_ES -f UTF-8 "$TMP/es_ES.UTF-8"
for awk in gawk mawk; do
    mkdir $awk
    ln -s "$(type -P $awk)" $awk/awk
    habit "$awk under es_ES.UTF-8" '' '' env PATH="$TMP/$awk:$PATH" LOCPATH="$TMP" LC_ALL=es_ES.UTF-8
done

user=(env)
((EUID != 0)) || user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
chmod a+rx "$TMP"
habit "an ordinary user" '' '' "${user[@]}"
habit "one CPU" '' '' taskset -c "$(awk -F '[\t,-]' '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)"

mkdir bare
cp -s /usr/bin/* bare 2>/dev/null || true
rm -f bare/{valgrind,gnuplot,lua}*
habit "no Valgrind, gnuplot or Lua" 'lua54 lua55 valgrind' '' env PATH="$TMP/bare"

folder=$(mktemp -d /dev/shm/memlab.XXXXXX)
trap 'rm -rf "$folder"; recoger' EXIT
habit "checkout and TMPDIR on tmpfs" cache_fria '' env TMPDIR="$folder"
finish
