#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

# follow PAGE: runs its sh blocks, in order, in a copy where no lab has been linked yet. PID stands for a
# paused process and ID for a student, and whatever asks is answered with 1.
follow() {
    rm -rf "$KIT"/lab[0-9][0-9]
    awk '/^```/ { inside = $0 == "```sh"; next } inside' "$KIT/$1" |
        sed -E "s/\\bPID\\b/$child/g; s/--alumno ID/--alumno ana/; s/make test/make -n test/; s/.*/{ &; } <answers/" >commands
    [[ -s commands ]] || complain "$1 has no commands"
    (cd "$KIT" && bash -e -o pipefail "$OLDPWD/commands") >log 2>&1 || complain "$1:" "$(tail log)"
}

# bats test_tags=slow
@test "handouts: every command in the README and in each handout runs" {
    counts_pages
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

# bats test_tags=slow
@test "handouts: lab 15's commands run where the interpreter is just called lua" {
    need lua5.4
    copy_kit
    : >"$KIT/answers"
    interpreter=$(type -P lua5.4)
    PATH=$(path_without 'lua*')
    ln -s "$interpreter" "$PATH/lua"
    follow labs/lab15/README.md
}

# bats test_tags=slow
@test "handouts: each symptom's command in Mide tu programa reaches its program's line" {
    need valgrind
    # The conclusion, the first finding's type, and a piece of the line to which the student must be led.
    declare -A expected=([segmentation]='problema error *strchr' [doble_free]='problema error free(copia)'
        [killed]='problema límite malloc(FOTOGRAMA)' [malloc_null]='problema límite malloc('
        [crece]='problema malloc malloc(8192)' [no_baja]='aviso retenida malloc(1000)' [cuanto]='limpio - malloc(64')
    ln -s "$ROOT/scripts" .
    while IFS=$'\t' read -r command name; do
        read -r conclusion type piece <<<"${expected[$name]}"
        unset "expected[$name]"
        cc -gdwarf-4 "$ROOT/labs/sintomas/$name.c" -o programa
        screen=$(script -qec "bash -c '$command >keys'" /dev/null </dev/null || true)
        has "conclusión=\"$conclusion\"" "$(<keys)"
        [[ $type == - ]] || has "hallazgo 1: tipo=\"$type\"" "$(<keys)"
        has " $name.c:$(grep -nF -m1 -- "$piece" "$ROOT/labs/sintomas/$name.c" | cut -d: -f1) " "$screen"
    done < <(sed -nE 's/^\|.*\| `([^`]+)` \| \[(\w+)\.c.*/\1\t\2/p' "$ROOT/labs/mide-tu-programa.md")
    same "${!expected[*]}" ""
}

@test "handouts: each lab has one, in the same order, under the question that the index gives" {
    for ranges in "$ROOT"/expected/lab*.txt; do
        page=$ROOT/labs/$(basename "$ranges" .txt)/README.md
        same "$(grep '^## ' "$page" | xargs)" "## Predice ## Ejecuta ## Lee la salida ## El error habitual ## Ejercicios ## Repaso"
        has "| $(sed -n '1s/.* · //p' "$page") |" "$(<"$ROOT/labs/README.md")"
    done
    same "$(cat "$ROOT"/labs/*/README.md | grep -oP 'Ejercicio \K\d+' | sort -n | xargs)" "$(seq 10 | xargs)"
}

@test "handouts: each ends its exercises with a Rómpelo in a copy, and its answers page answers them all" {
    for ranges in "$ROOT"/expected/lab*.txt; do
        lab=$(basename "$ranges" .txt)
        exercises=$(sed -n '/^## Ejercicios/,/^## Repaso/p' "$ROOT/labs/$lab/README.md")
        titles=$(grep -oP '^\*\*.+?\*\*' <<<"$exercises")
        same "$lab ${titles##*$'\n'}" "$lab **Rómpelo.**"
        has "scripts/comprobar.sh trabajo/$lab" "$exercises"
        answers=$(<"$ROOT/expected/soluciones/$lab.md")
        while read -r title; do has "$title" "$answers"; done <<<"$titles"
    done
}

@test "handouts: each edit that breaks.sh replays is the handout's, fits one line, and has its row in the answers" {
    while IFS=$'\t' read -r lab file text replacement row; do
        has "cambia \`$text\` por \`$replacement\` en \`trabajo/$lab/$file\`" "$(tr '\n' ' ' <"$ROOT/labs/$lab/README.md")"
        same "$lab $(grep -cF -- "$text" "$ROOT/labs/$lab/$file")" "$lab 1"
        has "\`$row\`" "$(<"$ROOT/expected/soluciones/$lab.md")"
    done < <(sed '/^#/d; s/ ¦ /\t/g' "$ROOT/tests/proofs/breaks.txt")
}

@test "docs: every relative link leads to a file" {
    for page in "$ROOT"/{.,docs,labs,labs/lab*}/*.md; do
        while read -r link; do
            [[ -e $(dirname "$page")/$link ]] || complain "$page: $link"
        done < <(grep -oP '\]\(\K[^)#]+' "$page")
    done
}
