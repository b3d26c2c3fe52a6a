#!/usr/bin/env bash
# Usage: mutation.sh COUNT [SEED]
# Makes COUNT seeded mutants, evenly over the labs, the four kinds of edit, and a lab's own code and
# what it runs of common/. Prints the survivors, and the share of those that changed the output which
# a live check caught. Fails under 90 % or, for fewer than 100 mutants, under 70 %.

# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || fallar "usage: mutation.sh COUNT [SEED]"
need gcov
count=$1 seed=${2:-1} kinds=(operator constant field call)
mapfile -t labs < <(all_labs | grep -v lab19) # it needs a small cgroup: guest.sh has its wrong versions
((count >= ${#labs[@]})) || labs=("${labs[@]:0:count}")

# A mutant may loop, fork or allocate without end.
user=(env)
((EUID != 0)) || user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
confined() { "${user[@]}" prlimit --as=$((6 << 30)) --fsize=$((1 << 30)) --core=0 "$@"; }

# record KIT LAB NAME: what the lab prints by default and in each of its cases, as NAME.0, NAME.1…
record() {
    local n=0 options
    while read -ra options; do
        confined timeout 30 "$1/.build/anfitrion/nucleo" "$TMP/$1" ejecutar "$2" "${options[@]}" \
            </dev/null >"$3.$n" 2>/dev/null || true
        n=$((n + 1))
    done < <(echo && sed -nE 's/^caso *\|([^|]*).*/\1/p' "$1/expected/$2.txt")
}

copy_sources kit
mkdir -p kit/.build
cp -a "$RAIZ/.build/anfitrion" kit/.build 2>/dev/null && find kit/.build -type f -exec touch {} +
sed -i 's/PLAZO = [0-9]*/PLAZO = 30/' kit/scripts/base/capturar.c
make -s -j2 -C kit nucleo
cp -a kit covered
export CFLAGS=-O1
make -s -j2 -C kit all
cp -a kit sound
make -s -j2 -C covered all CFLAGS='-O0 --coverage -D_exit=exit' 2>/dev/null
make -s -j2 -C "$RAIZ" .build/anfitrion/nucleo.a
cc -D_GNU_SOURCE -Ikit/scripts -o differs "$RAIZ/tests/proofs/differs.c" "$RAIZ/.build/anfitrion/nucleo.a" -lm
prlimit --as=$((6 << 30)) kit/scripts/entorno.sh >report # lab 18 feels that limit
chmod a+rx .
((EUID != 0)) || chown -R 65534 kit sound covered

# Which lines each lab runs. The build renames its files, so gcov is told each pair.
for lab in "${labs[@]}"; do
    find covered -name '*.gcda' -delete
    record covered "$lab" ignored
    (cd covered && gcov -t .build/*.gcda 2>/dev/null) >"$lab.lines" || true
    grep -q "Source:labs/$lab/" "$lab.lines" || fallar "$lab ran no line of its own"
done

# Prints how the lab's output differs from that of six sound runs, if it does so four times. Sound runs are
# added in between, because the machine's load moves what lab 13 samples.
differs() {
    local attempt output
    for attempt in 1 2 3 4; do
        ((attempt == 1)) || record sound "$1" "$1.sound$made-$attempt"
        rm -f mine.*
        record kit "$1" mine
        for output in mine.*; do ./differs kit "$1" "$output" "$1".sound*."${output#*.}" && break; done >how || return
    done
    cat how
}

caught=0 survived=0 unchanged=0
for ((i = 0, made = 0; made < count; i++)); do
    lab=${labs[made % ${#labs[@]}]} round=$((made / ${#labs[@]} + made % ${#labs[@]}))
    ((round % 2)) && folder=common/ || folder=labs/$lab/
    kind=${kinds[(round / 2 + (i - made) / 3) % 4]}
    mutant=$(awk -v seed=$((seed * 100003 + i * 7919)) -v kind="$kind" -v folder="$folder" -f "$RAIZ/tests/proofs/mutate.awk" "$lab.lines")
    [[ $mutant ]] || continue
    IFS=$'\t' read -r file number text <<<"$mutant"
    [[ -e $lab.sound1.0 ]] || for run in 1 2 3 4 5 6; do record kit "$lab" "$lab.sound$run"; done

    TEXT=$text awk -v number="$number" 'NR == number { $0 = ENVIRON["TEXT"] } 1' "$RAIZ/$file" >"kit/$file"
    if confined make -s -C kit "$lab" &>/dev/null; then
        made=$((made + 1))
        if ! confined kit/scripts/comprobar.sh --entorno report "$lab" >log 2>&1; then
            grep -qE '^(MAL|FALTA)' log || fallar "no verdict for $mutant: $(tail -n1 log)"
            caught=$((caught + 1))
        elif how=$(differs "$lab"); then
            survived=$((survived + 1))
            printf '# survived in %s: %s:%s: %s\n#     %s\n' "$lab" "$file" "$number" "${text#"${text%%[! ]*}"}" "$how"
        else
            unchanged=$((unchanged + 1))
        fi
    fi
    cat "$RAIZ/$file" >"kit/$file"
done

score=$((100 * caught / (caught + survived)))
verdict "mutation: caught $caught of $((caught + survived)) ($score %); $unchanged more left the output as it was" \
    /dev/null test "$score" -ge $((count < 100 ? 70 : 90))
finish
