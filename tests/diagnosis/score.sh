#!/usr/bin/env bash
# Usage: score.sh [rules|held]
# Diagnoses the records of that set, or of both, and compares each diagnosis with its label.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
corpus=${CORPUS:-$here}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# value PREFIX KEY: that key's text, on the lines of the diagnosis that start with PREFIX.
value() {
    sed -nE "/^FASE: diagnóstico/,\$ s/^ *$1(.*; )?$2=\"([^\"]*)\".*/\\2/p" report
}

cases=0 missed=0 alarms=0 right=0
while IFS=$'\t' read -r name set truth types line _; do
    [[ $name != '#'* && $set == "${1:-$set}" ]] || continue
    "$here/../../scripts/memoria.sh" --archivo "$corpus/records/$name.txt" >report </dev/null || true
    conclusion=$(value '' conclusión)
    type=$(value 'hallazgo 1: ' tipo)
    path=$(value 'hallazgo 1: ' camino)
    if [[ ! $conclusion ]]; then
        verdict='no diagnosis'
    elif [[ $truth == right && $conclusion == problema ]]; then
        verdict="a right program is a problema: $type"
        alarms=$((alarms + 1))
    elif [[ $truth == fault && $conclusion == limpio ]]; then
        verdict="a faulty program is limpio: expected $types"
        missed=$((missed + 1))
    elif [[ $truth == fault && "|$types|" != *"|$type|"* ]]; then
        verdict="the type is $type: expected $types"
    elif [[ $line != - && " < $path < " != *" < $line < "* ]]; then
        verdict="the path is \"$path\": expected $line"
    else
        verdict="ok ($conclusion${type:+, $type})"
        right=$((right + 1))
    fi
    cases=$((cases + 1))
    printf '%-20s %s\n' "$name" "$verdict"
done <"$corpus/cases.tsv"
echo "total: $missed faulty called limpio; $alarms right called problema; $right of $cases wholly right"
