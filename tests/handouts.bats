#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

# follow PAGE: runs its sh blocks, in order, in a copy where no lab has been linked yet. PID stands for a
# paused process, and whatever asks is answered with 1.
follow() {
    rm -rf "$KIT"/lab[0-9][0-9]
    awk '/^```/ { inside = $0 == "```sh"; next } inside' "$KIT/$1" |
        sed -E "s/\\bPID\\b/$child/g; s/make test/make -n test/; s/.*/{ &; } <answers/" >commands
    [[ -s commands ]] || complain "$1 has no commands"
    (cd "$KIT" && bash -e -o pipefail "$OLDPWD/commands") >log 2>&1 || complain "$1:" "$(tail log)"
}

@test "handouts: every command in the README and in each handout runs" {
    need lua5.4
    copy_kit
    yes 1 | head -n 5 >"$KIT/answers"
    fake apt-get true
    fake sudo true
    PATH=$BATS_TEST_TMPDIR/bin:$PATH
    paused "$ROOT/lab03/compartir"
    child=$(value PID "$(<paused.txt)")
    for page in "$KIT"/{.,labs,labs/lab*}/README.md; do follow "${page#"$KIT/"}"; done
}

@test "handouts: every command in Mide tu programa runs" {
    need valgrind
    copy_kit
    : >"$KIT/answers"
    sleep 1 3>&- & # what --pid watches, to its end
    child=$!
    follow labs/mide-tu-programa.md
}

@test "handouts: each lab has one, in the same order, under the question that the index gives" {
    for ranges in "$ROOT"/expected/lab*.txt; do
        page=$ROOT/labs/$(basename "$ranges" .txt)/README.md
        same "$(grep '^## ' "$page" | xargs)" "## Predice ## Ejecuta ## Lee la salida ## El error habitual ## Ejercicios ## Repaso"
        has "| $(sed -n '1s/.* · //p' "$page") |" "$(<"$ROOT/labs/README.md")"
    done
    same "$(cat "$ROOT"/labs/*/README.md | grep -oP 'Ejercicio \K\d+' | sort -n | xargs)" "$(seq 10 | xargs)"
}

@test "docs: every relative link leads to a file" {
    for page in "$ROOT"/{.,docs,labs,labs/lab*}/*.md; do
        while read -r link; do
            [[ -e $(dirname "$page")/$link ]] || complain "$page: $link"
        done < <(grep -oP '\]\(\K[^)#]+' "$page")
    done
}
