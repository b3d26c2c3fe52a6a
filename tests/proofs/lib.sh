# shellcheck shell=bash
# The proofs print TAP, and exit 1 if any line is "not ok".

# shellcheck source=../../scripts/lib/labs.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/labs.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
awk() { LC_ALL=C command awk "$@"; }
unset MAKEFLAGS MAKELEVEL
cd "$TMP" || exit
failed=0

need() { for tool; do type -P "$tool" >/dev/null || fallar "$tool is missing: see .ci/run"; done; }

all_labs() { basename -a -s .txt "$RAIZ"/expected/lab*.txt; }

copy_sources() { mkdir -p "$1" && cp -r "$RAIZ"/{Makefile,README.md,LICENSE,common,docs,labs,scripts,expected} "$1"; }

# verdict NAME LOG COMMAND...: one TAP line, with the log if the command fails.
verdict() {
    if "${@:3}"; then
        echo "ok - $1"
    else
        echo "not ok - $1"
        grep -vE '^(BIEN|OMITIDA|$)' "$2" | tail -n 60 | sed 's/^/# /' || true
        failed=1
    fi
}

# The capabilities that a log of comprobar.sh blames for its omissions.
omitted() { sed -nE 's/^OMITIDA .*: requiere ([a-z0-9_]+):.*/\1/p' "$1" | LC_ALL=C sort -u | xargs; }

finish() { exit "$failed"; }
