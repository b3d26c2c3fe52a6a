#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/verdict.bash
. "$BATS_TEST_DIRNAME/../support/verdict.bash"

SHIPPED=$ROOT/labs/reto03
SOLVED=$ROOT/expected/soluciones/reto03

# bats test_tags=slow
@test "reto03: splitting in place, with no copies, passes" {
    need valgrind
    attempt reto03 "$SHIPPED" '
        s/free\(registro->campo\[--registro->n\]\)/registro->n--/
        s/copiar\(resto, largo\)/(char *)resto; ends[n - 1] = (char *)resto + largo/
        s/int n = 0;/& char *ends[CAMPOS];/
        s/registro->n = n;/& for (int i = 0; i < n; i++) *ends[i] = 0;/'
    verdict 0 reto03
    "$ROOT/.build/coverage" "$ROOT" reto03 saved
}

# bats test_tags=slow
@test "reto03: half a fix fails, whatever the user's Valgrind options suppress" {
    need valgrind
    printf '{\nall\nMemcheck:Leak\n...\nfun:main\n}\n' >all.supp
    echo "--suppressions=$PWD/all.supp" >.valgrindrc
    attempt reto03 "$SHIPPED" 's/return "sobran campos"/return registro->n = n, "sobran campos"/'
    HOME=$PWD VALGRIND_OPTS=$(<.valgrindrc) verdict 1 reto03
    has "MAL     entrada corta > perdidos"
}

# bats test_tags=slow
@test "reto03: a fix that reads a freed block fails" {
    need valgrind
    attempt reto03 "$SOLVED" 's/^        vaciar\(&pedido\);/& if (lineas == 500) (void)*(volatile char *)pedido.campo[0];/'
    verdict 1 reto03
    fails_only "entrada corta > errores"
}

# bats test_tags=slow
@test "reto03: a global list of the blocks, freed at exit, fools Memcheck and not the kernel" {
    need valgrind
    attempt reto03 "$SHIPPED" '
        s/^static char \*copiar/static char *all[1 << 20]; static int kept;\n&/
        s/return copia;/return all[kept++] = copia;/
        s/free\(registro->campo\[--registro->n\]\)/registro->n--/
        s/free\(linea\);/& while (kept) free(all[--kept]);/'
    verdict 1 reto03
    fails_only "entrada larga > crece"
}

# bats test_tags=slow
@test "reto03: so does taking the blocks from mmap" {
    need valgrind
    attempt reto03 "$SHIPPED" "s/free\(linea/(free)(linea/; $OWN_MALLOC"
    verdict 1 reto03
    fails_only "entrada larga > crece"
}

# bats test_tags=slow
@test "reto03: a static program gets no figure from Memcheck, and is told why" {
    attempt reto03 "$SHIPPED"
    verdict 1 reto03 -static
    has "MAL     entrada larga > crece"
    matches '^FALTA +entrada corta > perdidos.*enlazado dinámico'
}

# bats test_tags=slow
@test "reto03: Memcheck sees the leak under musl too" {
    need valgrind
    need musl-gcc
    attempt reto03 "$SHIPPED"
    CC=musl-gcc verdict 1 reto03
    fails_only "entrada corta > perdidos" "entrada larga > crece"
}

# bats test_tags=slow
@test "reto03: a recorded answer fails" {
    recorded reto03 tienda.csv
    PATH=$(path_without 'valgrind*') verdict 1 reto03
    has "MAL     entrada larga > resultado"
}

# bats test_tags=slow
@test "reto03: without Valgrind the budget is omitted, and the challenge is not won" {
    attempt reto03 "$SOLVED"
    PATH=$(path_without 'valgrind*') run "$ROOT/scripts/comprobar.sh" trabajo/reto03
    matches '^OMITIDA +entrada corta > perdidos'
    has " 0 mal, 0 faltan"
    lacks superado
}

# bats test_tags=slow
@test "reto03: a fix that narrows what the original accepts fails: fixed buffers, or an int for the amount" {
    need valgrind
    for size in 64 4096; do
        attempt reto03 "$SHIPPED" "s/free\(registro->campo\[--registro->n\]\)/registro->n--/
            s/registro->campo\[n\+\+\] = copiar.*/static char b[CAMPOS][$size]; memcpy(b[n], resto, largo); b[n][largo] = 0; registro->campo[n] = b[n]; n++;/"
        verdict 1 reto03
        matches '^MAL +entrada larga > (final|resultado)'
    done
    attempt reto03 "$SOLVED" 's/importe = unidades \* precio/importe = (int)(unidades * precio)/'
    verdict 1 reto03
    has "MAL     entrada larga > resultado"
}

# bats test_tags=slow
@test "reto03: keeping the leak in a child that is replaced fails" {
    attempt reto03 "$SHIPPED" "$RECYCLED
        s/long lineas = 0, rechazadas = 0;/long *shared = mmap(0, 16, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);/
        s/(lineas|rechazadas)\+\+/++\1/; s/([+ ])lineas([;,])/\1shared[0]\2/; s/([+ ])rechazadas([;)])/\1shared[1]\2/
        s/while \(getline/while (recycle(), getline/"
    PATH=$(path_without 'valgrind*') verdict 1 reto03
    fails_only "entrada larga > atienden"
}

@test "reto03: a long wrong line is quoted around its mistake, and says where it is cut" {
    cat >program <<-END
	#!/bin/sh
	'$PWD/solved' | sed -E 's/^[a-z]{100}/&x$(printf 'ñ%.0s' {1..40})/'
	END
    chmod +x program
    cc -o solved "$ROOT"/expected/soluciones/reto03/*.c
    run -0 "$ROOT/reto03/juez" program --semilla 1
    matches 'dice «…[a-z]+(ñ)+…» en vez de «…[a-z]+…»'
}
