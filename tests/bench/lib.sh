# shellcheck shell=bash
# Every figure is a ratio to a peer measured in the same run.

# shellcheck source=../../scripts/lib/labs.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/labs.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
awk() { LC_ALL=C command awk "$@"; }
command -v hyperfine >/dev/null || fallar "hyperfine is missing: run scripts/preparar.sh --pruebas"
export LC_ALL=C.UTF-8 # the speed of wc depends on it
cd "$TMP" || exit
ln -s "$RAIZ" kit
missed=0

# seconds RUNS COMMAND [HYPERFINE_OPTION]: the median wall time. No shell is involved.
seconds() {
    hyperfine -N --warmup 1 --runs "$1" --command-name it --export-csv times.csv "${@:3}" "$2" >hyperfine.log 2>&1 ||
        fallar "failed: ${2:0:80}"
    awk -F, 'NR == 2 { print $4 }' times.csv
}

# report WHAT A B '<=' TARGET: prints A / B and whether it meets the target.
report() {
    awk -v what="$1" -v a="$2" -v b="$3" -v sense="$4" -v target="$5" 'BEGIN {
        met = b > 0 && (sense == "<=" ? a / b <= target : a / b >= target)
        printf "%-6s %-62s %8.2f  (%s %s; %.4g / %.4g)\n", met ? "ok" : "MISSED", what, a / b, sense, target, a, b
        exit !met
    }' || missed=1
}

finish() { exit "$missed"; }
