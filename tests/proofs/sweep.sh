#!/usr/bin/env bash
# Usage: sweep.sh ROUNDS [SEED]
# Checks each lab at values of its numeric options: all at their least, each at its most, and ROUNDS
# seeded mixtures. The limits come from the lab's own error message.

# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
[[ ${1:-} =~ ^[0-9]+$ ]] || fallar "usage: sweep.sh ROUNDS [SEED]"
RANDOM=${2:-1}
ROOMY=300 # a mixture's values stay this far above their least, or its MiB would fill a laptop

copy_sources kit
mkdir -p kit/.build
cp -a "$RAIZ"/.build/{anfitrion,common,labs,scripts} kit/.build 2>/dev/null && find kit/.build -type f -exec touch {} +
kit/scripts/entorno.sh >report
export TMPDIR=

lab_says() { nucleo ejecutar "$@" </dev/null 2>&1 || true; }

# The options go in as the lab's only case, so that this is a live check. Saying that there is not that
# much memory, or that Lua would refuse, is no false alarm.
passes() {
    sed '/^caso *|/d' "$RAIZ/expected/$1.txt" >"kit/expected/$1.txt"
    echo "caso | ${*:2} | sweep" >>"kit/expected/$1.txt"
    kit/scripts/comprobar.sh --entorno report "$1" >log 2>&1 || grep -qE 'hacen falta [0-9]+ MiB|como mucho [0-9]+ páginas|desbordamiento|Lua lo rechazaría' log
}
try() { verdict "sweep: $*" log passes "$@"; }

for lab in $(all_labs); do
    [[ $lab != lab19 ]] || grep -q limite=1 report || continue # every row would be omitted
    options=() least=() most=()
    for option in $({ lab_says "$lab" --ayuda && "$(programa_de "$lab")" --ayuda; } | grep -oE -- '--[a-z]+' | sort -u); do
        [[ $option != --ayuda && $(lab_says "$lab" "$option" x) =~ ($option|N)\ debe.*entre\ ([0-9]+)\ y\ ([0-9]+) ]] || continue
        options+=("$option") least+=("${BASH_REMATCH[2]}") most+=("${BASH_REMATCH[3]}")
    done
    ((${#options[@]})) || continue

    values=()
    for i in "${!options[@]}"; do values+=("${options[i]}" "${least[i]}"); done
    try "$lab" "${values[@]}"
    for i in "${!options[@]}"; do try "$lab" "${options[i]}" "${most[i]}"; done
    for ((round = 0; round < $1; round++)); do
        values=()
        for i in "${!options[@]}"; do
            span=$((most[i] - least[i] < ROOMY ? most[i] - least[i] + 1 : ROOMY))
            values+=("${options[i]}" $((least[i] + RANDOM % span / (1 << RANDOM % 6))))
        done
        try "$lab" "${values[@]}"
    done
done
finish
