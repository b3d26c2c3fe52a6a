#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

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

# section LAB: that part of the page, on one line and without the plot's data.
section() { tr -d '\n' <resultados/informe.html | grep -oP "<section id=\"$1\">.*?</section>" | sed 's/base64,[^"]*//'; }

@test "informe: the plot comes first, failures are open, and the rest is folded" {
    counts_pages
    edit expected/lab07.txt 's/^(reserva inaccesible *\| región.Rss *\|).*/\1 1 | = | | <impossible>/'
    run -0 "$KIT/scripts/informe.sh" lab07 lab12
    matches '</h2><img [^>]*><details open>' "$(section lab07)"
    open=$(section lab07 | grep -oP '<details open>.*?</details>')
    has "&lt;impossible&gt;" "$open"
    lacks BIEN "$open"
    matches '</h2><img [^>]*><details>.*<pre>BIEN .*</details></section>' "$(section lab12)"
    lacks "<details open>" "$(section lab12)"
    lacks "<pre" "$(sed '/<img/,$d' resultados/informe.html)"
}
