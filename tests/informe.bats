#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

@test "informe: one self-contained page, where a failing lab does not stop the rest" {
    edit labs/lab03/compartir.c 's/^    exigir_memoria/    fallar("<script>roto");\n&/'
    echo 'f | x | 1 | = | lua54 | r' >"$KIT/expected/lab14.txt"
    PATH=$(path_without 'lua*') run -0 "$KIT/scripts/informe.sh" lab03 lab07 lab14
    output=$(<resultados/informe.html)
    matches '#lab03.*class="MAL"'
    matches '#lab07.*ocupar RAM.*class="BIEN"'
    matches '#lab14.*class="OMITIDA"'
    has "&lt;script&gt;roto"
    has "smaps=1"
    lacks "<script"
    lacks http
    has VmSize "$(grep -oP 'base64,\K[^"]+' <<<"$output" | base64 -d)"
}
