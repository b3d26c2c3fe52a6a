#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

@test "entorno: --requiere tries the kernel, and only the tools that it names" {
    fake valgrind "touch '$PWD/started'"
    PATH=$BATS_TEST_TMPDIR/bin:$PATH run -0 "$ROOT/scripts/entorno.sh" --requiere 'smaps,lua54 magia lua54'
    has smaps=1
    same "$(grep -oE '^  (valgrind|gnuplot|time|procps|lua[0-9]*|limite)=' <<<"$output")" "  lua54="
    [[ ! -e started ]]
    run -2 "$ROOT/scripts/entorno.sh" --requiere
}
