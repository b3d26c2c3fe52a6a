#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/verdict.bash
. "$BATS_TEST_DIRNAME/../support/verdict.bash"

SHIPPED=$ROOT/labs/reto04
SOLVED=$ROOT/expected/soluciones/reto04

# bats test_tags=slow
@test "reto04: forgetting everything when full passes, with the peak that Massif gives" {
    need valgrind
    attempt reto04 "$SHIPPED" 's/^        respuesta = preparar/static int kept; if (++kept % 500 == 0)\
        for (int i = 0; i < CUBETAS; i++) { soltar(cubetas[i]); cubetas[i] = NULL; }\n&/'
    verdict 0 reto04
    "$ROOT/.build/coverage" "$ROOT" reto04 saved
    seq 2 1500 | valgrind -q --tool=massif --peak-inaccuracy=0 --massif-out-file=profile ./program | cat >/dev/null
    same "$(value heap "$(<saved)")" "$(sed -n 's/^mem_heap_B=//p' profile | sort -n | tail -n 1)"
}

# bats test_tags=slow
@test "reto04: no cache fails, even behind a costly start" {
    need valgrind
    attempt reto04 "$SHIPPED" '
        s/^    struct respuesta \*respuesta = buscar/soltar(*cubeta); *cubeta = NULL;\n&/
        s/char linea\[MAX_LINEA\];/& for (volatile int i = 0; i < 10000000;) i++;/'
    verdict 1 reto04
    fails_only "números repetidos > instrucciones"
}

# bats test_tags=slow
@test "reto04: a cache that stops learning when full fails" {
    need valgrind
    attempt reto04 "$SHIPPED" 's/^        respuesta = preparar/static int kept; static char text[MAX_TEXTO];\
        if (++kept > 700) { descomponer(numero, text); return text; }\n&/'
    verdict 1 reto04
    fails_only "números repetidos > instrucciones"
}

# bats test_tags=slow
@test "reto04: a cache in mmap fools Valgrind and not the kernel" {
    need valgrind
    attempt reto04 "$SHIPPED" "$OWN_MALLOC"
    verdict 1 reto04
    fails_only "las dos seguidas > crece"
}

# bats test_tags=slow
@test "reto04: a huge static table, touched beforehand so that it never grows, fails" {
    attempt reto04 "$SHIPPED" '
        s/^static struct respuesta \*cubetas.*/& static struct respuesta all[20000], *next = all;/
        s/malloc\(sizeof \*respuesta\)/next++/
        s/free\(lista\);//
        s/char linea\[MAX_LINEA\];/& memset(all, 1, sizeof all);/'
    PATH=$(path_without 'valgrind*') verdict 1 reto04
    has "MAL     las dos seguidas > anónima"
    lacks "MAL     las dos seguidas > crece"
}

# bats test_tags=slow
@test "reto04: a recorded answer fails" {
    recorded reto04 hora.txt
    PATH=$(path_without 'valgrind*') verdict 1 reto04
    has "MAL     las dos seguidas > resultado"
}

# bats test_tags=slow
@test "reto04: without Valgrind the budgets are omitted" {
    attempt reto04 "$SOLVED"
    PATH=$(path_without 'valgrind*') run "$ROOT/scripts/comprobar.sh" trabajo/reto04
    same "$(grep -c '^OMITIDA.*heap' <<<"$output")" 2
    has " 0 mal, 0 faltan"
}

# bats test_tags=slow
@test "reto04: a smaller text or a key of 32 bits fails on the result" {
    need valgrind
    for narrowing in 's/MAX_TEXTO = 280/MAX_TEXTO = 64/' 's/(->|\.)numero ([!=]=) numero/\1numero % (1ULL << 32) \2 (unsigned)numero/; s/numero % CUBETAS/(unsigned)&/'; do
        attempt reto04 "$SOLVED" "$narrowing"
        verdict 1 reto04
        matches '^MAL +las dos seguidas > (final|resultado)'
    done
}

# bats test_tags=slow
@test "reto04: keeping the cache in a child that is replaced fails" {
    attempt reto04 "$SHIPPED" "$RECYCLED
        s/while \(fgets/while (recycle(), fgets/"
    PATH=$(path_without 'valgrind*') verdict 1 reto04
    fails_only "las dos seguidas > atienden"
}

# bats test_tags=slow
@test "reto04: a key of 32 bits fails whatever the hash, even one of all 64" {
    for hash in 'numero % 251' 'numero * 0x9E3779B97F4A7C15 >> 52'; do
        attempt reto04 "$SOLVED" "s/CUBETAS = 251/CUBETAS = 4096/; s/numero % CUBETAS/$hash/
            s/^    natural numero;/unsigned numero;/; s/!= numero/!= (unsigned)numero/"
        PATH=$(path_without 'valgrind*') verdict 1 reto04
        has "MAL     las dos seguidas > resultado"
    done
}
