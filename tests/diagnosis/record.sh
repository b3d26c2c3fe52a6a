#!/usr/bin/env bash
# Usage: record.sh [NAME...]
# Builds and runs those cases of cases.tsv, or all of them, and stores records/NAME.txt.
# shellcheck disable=SC2317 # The last column of cases.tsv calls build, load and record.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
corpus=${CORPUS:-$here}

# build [FLAGS]: compiles the case's program as a student would.
build() {
    if [[ -f $name.cpp ]]; then
        g++ -std=c++17 -g -pthread "$@" "$name.cpp" -o "$name"
    else
        gcc -std=c17 -D_GNU_SOURCE -g -pthread "$@" "$name.c" -o "$name"
    fi
}

# load COMMAND...: starts a client as soon as the case's server has made ./socket.
load() {
    timeout 5 bash -c 'until [[ -S socket ]]; do sleep 0.05; done; exec "$@"' - "$@" &>/dev/null &
    background+=($!)
}

# record ARGUMENTS...: runs memoria.sh, beside a busy loop for each core if the case asks for them.
record() {
    local i status=0
    for ((i = 0; i < busy * $(nproc); i++)); do
        timeout 60 sh -c 'while :; do :; done' &
        background+=($!)
    done
    env -i PATH=/usr/bin:/bin HOME="$PWD" LANG=C.UTF-8 "$kit/scripts/memoria.sh" "$@" >output 2>errors || status=$?
    kill "${background[@]}" 2>/dev/null || true
    echo "$name: status $status"
}

# Only the plot reads the samples, and the core makes its own phases again.
trim() {
    awk '/^FASE: / { drop = $2 ~ /^(t=|(quién|heap|fugas|diagnóstico)$)/ } !drop || /^FIN/' "$@"
}

# A copy of the kit in a neutral folder keeps this machine's paths out of the records.
kit=$(mktemp -d /tmp/demo.XXXX)
trap 'rm -rf "$kit"' EXIT
chmod 755 "$kit" # Under root, the servers change to the user nobody.
make -s -C "$here/../.." herramientas
cp -a "$here"/../../{Makefile,common,scripts,.build} "$kit"

while IFS=$'\t' read -r -u 3 name _ _ _ _ busy run; do
    [[ $name != '#'* && ($# == 0 || " $* " == *" $name "*) ]] || continue
    mkdir "$kit/$name"
    find "$corpus/programs" -name "$name.*" -exec cp {} "$kit/$name" \;
    (
        cd "$kit/$name"
        background=()
        eval "$run"
    ) 3<&- </dev/null
    trim "$kit/$name"/resultados/memoria-*.txt >"$corpus/records/$name.txt"
done 3<"$corpus/cases.tsv"
