#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

SHIPPED=$ROOT/labs/reto05 SOLVED=$ROOT/expected/soluciones/reto05
check() { run "-$1" "$ROOT/scripts/comprobar.sh" --semilla 1 trabajo/reto05; }

# bats test_tags=slow
@test "reto05: batches of whole lines in a fixed buffer pass too" {
    attempt reto05 "$SOLVED" '/leidos = getline/c\
        texto = malloc(1 << 19);\
        for (size_t leidos; (leidos = fread(texto, 1, 1 << 18, stdin)) > 0;) {\
            if (!fgets(texto + leidos, 1 << 18, stdin)) texto[leidos] = 0;'
    check 0
}

# bats test_tags=slow
@test "reto05: cutting long lines in two gives a wrong result" {
    attempt reto05 "$SOLVED" '/leidos = getline/c\
        texto = malloc(4096);\
        for (size_t leidos = 0; fgets(texto, 4096, stdin);) {'
    check 1
    matches '^MAL .*resultado'
}

# bats test_tags=slow
@test "reto05: skipping a rule gives a wrong result, and the line is named" {
    attempt reto05 "$SOLVED" 's/fputs\(sin_claves/fputs(sin_correos/'
    check 1
    matches '^MAL .*resultado'
    has 'clave=*'
}

# bats test_tags=slow
@test "reto05: the recorded answer to one seed fails on the next run" {
    attempt reto05 "$SOLVED"
    cc -o solved trabajo/reto05/*.c
    printf '#!/bin/sh\n"%s/solved" | tee "%s/answer.$$"\n' "$PWD" "$PWD" >recorder
    cat >replayer <<END
#!/bin/sh
[ "\$(wc -c)" -lt 2000000 ] && order=-Sr || order=-S
cat "\$(ls \$order "$PWD"/answer.* | head -n 1)"
END
    chmod +x recorder replayer
    run -0 "$ROOT/reto05/juez" recorder --semilla 7
    run -0 "$ROOT/reto05/juez" replayer --semilla 7
    same "$(grep -c 'resultado="correcto"' <<<"$output")" 2
    run -0 "$ROOT/reto05/juez" replayer
    lacks 'resultado="correcto"'
}

# bats test_tags=slow
@test "reto05: one copy of the input instead of four is still too much" {
    attempt reto05 "$SHIPPED" 's/^        anonimizar\(texto\);/char *p = texto; for (char *q; (q = strchr(p, 10)); p = q + 1) { char c = q[1]; q[1] = 0; anonimizar(p); q[1] = c; } anonimizar(p);/'
    check 1
    matches '^MAL .*Δpico'
    [[ $(grep ^MAL <<<"$output") != *resultado* ]]
}

# bats test_tags=slow
@test "reto05: parking the input in a temporary file fails" {
    attempt reto05 "$SOLVED" 's/^    char \*texto = NULL;/& FILE *t = tmpfile(); static char b[65536]; for (size_t n; (n = fread(b, 1, sizeof b, stdin));) fwrite(b, 1, n, t); rewind(t);/
        s/&capacidad, stdin/\&capacidad, t/'
    check 1
    matches '^MAL .*archivos'
}

# bats test_tags=slow
@test "reto05: losing an unfinished last line, finishing it, or dropping a CR gives a wrong result" {
    while IFS='|' read -r edit told; do
        attempt reto05 "$SOLVED" "s/^        anonimizar\(texto\);/$edit/"
        check 1 </dev/null
        matches "^MAL .*resultado = \"$told"
    done <<'END'
if (texto[leidos - 1] == 10) &|la salida se corta en la línea ([0-9]+) de \1"
texto[strcspn(texto, "\\n")] = 0; & putchar(10);|sobra salida
char *cr = strchr(texto, 13); if (cr) strcpy(cr, "\\n"); &|la línea .*x0d
END
}
