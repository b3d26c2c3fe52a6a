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

# challenge FOLDER ID GRADE [DAY]: a new run of reto 05 that is worth 0, 50 or 100, in that folder
# of ./class. It claims format 1, which has no checksum. $SAID is what the tool showed; $SOURCE is a
# folder with the files to store, and $LAB another challenge to claim.
challenge() {
    local file=class/$1/$2-${LAB:-reto05}-${4:-1}.txt text source line LC_ALL=C
    text=$(<"$ROOT/tests/fixtures/format-2/ana-reto05.txt")
    text=${text/formato 2/formato 1} text=${text/alumno: ana/alumno: $2} text=${text/reto05/${LAB:-reto05}}
    text=${text/2026-12-26/2026-12-0${4:-1}} text=${text/ejecución: /ejecución: $((++runs))-}
    text=${text/El pico crece con la entrada./${SAID:-Un pico.}}
    (($3 != 50)) || text=${text/pico=1660 KiB (-8)/pico=7668 KiB (+6000)}
    (($3 != 0)) || text=${text/\"correcto\"/\"otro\"}
    [[ -d class/$1 ]] || mkdir -p "class/$1"
    [[ ${SOURCE:-} ]] || { echo "$text" >"$file" && return; }
    {
        echo "${text%%archivo: *}"
        for source in "$SOURCE"/*; do
            [[ $source != *.md ]] || continue
            echo "archivo: ${source##*/}"
            while IFS= read -r line; do echo "| $line"; done <"$source"
        done
        echo "== salida ==${text#*== salida ==}"
    } >"$file"
}
