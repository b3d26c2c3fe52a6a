#!/usr/bin/env bats
# What release 27d2da9 wrote must mean the same in every later one. See fixtures/release-1/README.md.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/class.bash
. "$BATS_TEST_DIRNAME/../support/class.bash"

PINNED=$ROOT/tests/fixtures/release-1

# The release's ranges name no unit, like those that an instructor edited and kept.
use_release_ranges() {
    copy_kit
    rm -r "$KIT/expected"
    cp -r "$PINNED/expected" "$KIT"
}

# verdicts FOLDER: what the checker says of the pinned outputs in it, lab by lab, and its status.
verdicts() (
    cd "$PINNED" || exit
    export LC_ALL=C
    for lab in lab{01..15}; do
        saved=("$1/$lab"*.txt)
        [[ -e ${saved[0]} ]] || continue
        status=0
        "$KIT/scripts/comprobar.sh" --entorno entorno.txt "$lab" "${saved[@]}" 2>&1 || status=$?
        echo "status $status"
    done
)

# Later releases may add columns, but only after the first 13.
keeps_grades() {
    local row pinned
    run -0 --separate-stderr "$KIT/scripts/calificar.sh" "$PINNED/submissions"
    mapfile -t pinned <"$PINNED/notas.csv"
    same "${#lines[@]}" "${#pinned[@]}"
    for row in "${!pinned[@]}"; do
        [[ ${lines[row]} == "${pinned[row]},"* ]] || same "${lines[row]}" "${pinned[row]}"
    done
}

@test "the release's ranges give its outputs the same verdicts and figures" {
    use_release_ranges
    figures() { sed -nE '/^(BIEN|MAL|FALTA|OMITIDA|status) /{s/(; se esperaba|: ).*//; p}' "$@"; } # the rest is prose
    for folder in outputs failing; do
        verdicts $folder | figures | diff -u <(figures "$PINNED/$folder.verdicts") -
    done
}

@test "the release's outputs meet today's ranges" {
    run -0 verdicts outputs
    same "$(grep -E '^(MAL|FALTA)' <<<"$output")" ""
    same "$(grep -c '^status 0$' <<<"$output")" 15
}

@test "the release's ranges give its submissions the same grades and misconceptions" {
    use_release_ranges
    keeps_grades
    # shellcheck disable=SC2154 # run sets it
    same "$(grep '^ ' <<<"$stderr")" "$(grep '^ ' "$PINNED/notas.stderr")" # each misconception, and its count
}

@test "the release's submissions keep their whole row under today's ranges" {
    keeps_grades
}

# Release 2936019 graded these sheets for this class. Then a teacher changed Luis's grade, and typed Eva's and Max's.
@test "a release's sheets are graded again without the loss of a grade" {
    challenge 'Ana Gil_1_assignsubmission_file' 0071 100
    challenge 'Luis Paz_2_assignsubmission_file' 0072 50
    hand_in 'Eva Sol_3_assignsubmission_file' class/Ana*/*
    sheets=$ROOT/tests/fixtures/release-3
    grade --moodle "$sheets/worksheet.csv" class | diff "$sheets/worksheet.csv" -
    grade --lista "$sheets/roster.csv" class | diff "$sheets/roster.csv" -
    run -0 --separate-stderr grade --lista "$sheets/term.csv" class
    same "$(column reto05) $(column nota)" "100|60|30|20 100|60|30|20"
}

@test "the release's outputs give the same CSV and JSON" {
    for saved in "$PINNED"/outputs/*.txt; do
        name=${saved##*/}
        "$KIT/scripts/tabla.sh" --csv "$saved" >"${name%.txt}.csv"
        "$KIT/scripts/tabla.sh" --json "$saved" >"${name%.txt}.json"
    done
    sha256sum --check --strict --quiet "$PINNED/tables.sha256"
}

# bats test_tags=slow
@test "10,000 IDs get the options that the release gave them" {
    # The grader names only the first option that an output gets wrong. So each `opción` row becomes
    # a lab of its own, where every output seems to have used 0, which nobody is given.
    copy_kit
    labs=0
    while read -r row; do
        printf '| x | 0 | = | | Any range.\n%s| 0\n' "${row%|*}" >"$KIT/expected/lab$((21 + labs)).txt"
        labs=$((labs + 1))
    done < <(grep -h ^opción "$PINNED"/expected/lab*.txt)
    mkdir class
    LC_ALL=C awk -v class=class -v labs="$labs" -f "$PINNED/ids.awk"

    "$KIT/scripts/calificar.sh" class | tail -n +2 | cut -d, -f12,13 >options
    same "$(grep -c '^[0-9]*,le tocaba --[a-z]* [0-9]* y la salida es de 0$' options)" 10000
    sha256sum --check --strict --quiet "$PINNED/ids.sha256"
}
