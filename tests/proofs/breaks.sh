#!/usr/bin/env bash
# Usage: breaks.sh [labNN...]
# Makes each edit of breaks.txt as a student would, in a copy from nuevo.sh. The copy must pass before the
# edit, and then build and get MAL on the row that the answers page names.
# shellcheck source=lib.sh
. "$(dirname "$(readlink -f "$0")")/lib.sh"
need valgrind

# shellcheck disable=SC2317 # verdict calls it
breaks() {
    local lab=$1 file=trabajo/$1/$2 text=$3 replacement=$4 row=$5 source status=0
    "$RAIZ/scripts/nuevo.sh" "$lab" >log 2>&1 || return
    "$RAIZ/scripts/comprobar.sh" "trabajo/$lab" >log 2>&1 || return
    source=$(<"$file")
    printf '%s\n' "${source/"$text"/"$replacement"}" >"$file"
    "$RAIZ/scripts/comprobar.sh" "trabajo/$lab" >log 2>&1 || status=$?
    ((status == 1)) && grep -qF "MAL     $row" log
}

while IFS=$'\t' read -ru 3 lab file text replacement row; do
    [[ $# == 0 || " $* " == *" $lab "* ]] || continue
    verdict "$lab: $replacement" log breaks "$lab" "$file" "$text" "$replacement" "$row"
done 3< <(sed '/^#/d; s/ ¦ /\t/g' "$RAIZ/tests/proofs/breaks.txt")
finish
