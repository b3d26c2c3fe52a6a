# shellcheck shell=bash disable=SC2034,SC2154
# For the tests of practica.sh and calificar.sh. Load it after helpers.bash.

FORMAT_1=$ROOT/tests/fixtures/format-1/ana-lab07.txt

# practise ID LAB LINE...
practise() { printf '%s\n' "${@:3}" | "$KIT/scripts/practica.sh" --alumno "$1" "$2"; }
grade() { "$KIT/scripts/calificar.sh" "$@"; }
mib_of() { practise "$1" lab07 2>/dev/null | sed -n 1p | grep -oP -- '--mib \K\d+'; }

# submit ID [EXPLANATION]: lab 07, with every prediction right. A rehearsal elsewhere shows the answers.
submit() {
    local rehearsal answers
    rehearsal=$(mktemp -d -p "$BATS_TEST_TMPDIR")
    [[ ! -d entregas ]] || cp -r entregas "$rehearsal"
    mapfile -t answers < <(cd "$rehearsal" && practise "$1" lab07 1 1 1 1 x 2>&1 | sed -n 's/.*; esperado: //p')
    practise "$1" lab07 "${answers[@]}" "${2:-Solo ocupa lo escrito.}" >/dev/null
}

# hand_in FOLDER FILE: puts a file in a student's folder of ./class.
hand_in() { mkdir -p "class/$1" && cp -- "$2" "class/$1/${3:-}"; }

# column NAME: that column of the CSV in $output, on one line. No cell before it may hold a comma.
column() { awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) c = i } NR > 1 { printf "%s%s", (NR > 2 ? "|" : ""), $c }' <<<"$output"; }
