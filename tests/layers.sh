#!/usr/bin/env bash
# Usage: layers.sh [KIT]
# Reads every #include under scripts/, and fails on one that goes against the kit's layers.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

LAYERS=(kit formato rangos presentar diagnostico aula ordenes)
declare -A height
for i in "${!LAYERS[@]}"; do height[scripts/nucleo/${LAYERS[i]}]=$i; done

# resolve FILE HEADER: sets $header to the kit's file that the compiler would take, if there is one.
resolve() {
    local folder
    for folder in "${1%/*}" scripts common scripts/retos .; do
        header=$folder/$2
        [[ -f $header ]] || continue
        [[ $header != *./* ]] || header=$(realpath --relative-to=. "$header")
        return 0
    done
    return 1
}

# objection FILE HEADER: prints what is wrong with that include, if anything.
objection() {
    local from=${height[${1%/*}]:-} to=${height[${2%/*}]:-}
    if [[ $2 == labs/* ]]; then
        echo "$1: a tool includes a lab's $2"
    elif [[ $1 != scripts/nucleo/* && $1 != scripts/base/* ]]; then
        return
    elif [[ $2 == scripts/base/* ]]; then
        return
    elif [[ ! $from || ! $to ]]; then
        echo "$1: the core includes $2, and both must be in its layers"
    elif ((to > from)); then
        echo "$1: climbs to $2"
    fi
}

# A module is a .c and its .h. They are printed on descriptor 3, in pairs, for tsort.
review() {
    local file name
    while IFS=: read -r file name; do
        resolve "$file" "${name##*[\"<]}" || continue
        objection "$file" "$header"
        echo "${file%.?} ${header%.?}" >&3
    done < <(grep -roE --include='*.[ch]' '^\s*#\s*include\s*["<][^">]+' scripts)
}

faults=$({ review 3>&1 >&4 | LC_ALL=C tsort 2>&4 >/dev/null || echo "those modules form a cycle"; } 4>&1)
[[ ! $faults ]] || { echo "$faults" >&2 && exit 1; }
