#!/usr/bin/env bats
# What holds for every challenge. Each one's second solution and ways out are in retoNN.bats.
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

S=$ROOT/scripts
challenges() { basename -a -s .txt "$ROOT"/expected/reto*.txt; }

setup_file() { "$S/entorno.sh" >"$BATS_FILE_TMPDIR/report"; }

# check STATUS FOLDER
check() { run "-$1" "$S/comprobar.sh" --entorno "$BATS_FILE_TMPDIR/report" "$2"; }

# Points S at a kit whose judges leave a copy of what they print in ./saved, so that none has to run twice.
record_the_judges() {
    mkdir kit
    cp -r "$S" kit
    cp "$ROOT/.build/anfitrion/nucleo" kit/scripts/nucleo
    ln -s "$ROOT"/{common,labs,expected} kit
    for reto in $(challenges); do
        printf '#!/usr/bin/env bash\nset -o pipefail\n%q "$@" | tee %q\n' "$ROOT/$reto/juez" "$PWD/saved" |
            install -D /dev/stdin "kit/$reto/juez"
    done
    S=$PWD/kit/scripts
}

# bats test_tags=slow
@test "retos: each handout's commands run, and leave a copy that misses every budget and is not told the moral" {
    need lua5.4
    ln -s "$S" scripts
    for reto in $(challenges); do
        awk '/^```/ { inside = $0 == "```sh"; next } inside' "$ROOT/labs/$reto/README.md" >commands
        run -0 setsid -w bash -e commands </dev/null # some look at their whole process group
        same "$(find "trabajo/$reto" -name 'juez*')" ""
        check 1 "trabajo/$reto"
        same "$reto $(grep '^BIEN' <<<"$output" | grep -v 'comprobaci.* más')" "$reto "
        lacks superado
    done
}

@test "retos: each solution passes, has every figure checked, and earns the moral" {
    need valgrind
    need lua5.4
    record_the_judges
    for reto in $(challenges); do
        check 0 "$ROOT/expected/soluciones/$reto"
        has " 0 mal, 0 faltan"
        has "Reto superado."
        run -0 "$ROOT/.build/coverage" "$ROOT" "$reto" saved
    done
}

# bats test_tags=slow
@test "retos: a program that does nothing fails" {
    for reto in $(challenges); do
        attempt "$reto" "$ROOT/labs/$reto" d
        find "trabajo/$reto" -name '*.c' -exec sh -c 'echo "int main(void) { return 0; }" >"$1"' sh {} \;
        check 1 "trabajo/$reto"
        matches '^(MAL|FALTA)'
    done
}
