#!/usr/bin/env bats
# Challenge 07: a few long-lived blocks among many brief ones.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

SHIPPED=$ROOT/labs/reto07 SOLVED=$ROOT/expected/soluciones/reto07

# check STATUS FOLDER SED_SCRIPT
check() {
    attempt reto07 "$2" "$3"
    run "-$1" "$ROOT/scripts/comprobar.sh" --semilla 1 trabajo/reto07
}

# bats test_tags=slow
@test "reto07: giving the errors a zone of their own from birth passes" {
    check 0 "$SHIPPED" 's/#include <stdio.h>/#include <malloc.h>\n&/
        s/^static struct lista pendientes.*/&\nstatic struct evento zona[20000], *libre = zona;/
        s/= (exigir\(malloc\(sizeof \*evento\)\))/= resto[1] == 69 ? libre++ : \1/
        s/free\(errores.eventos\[i\]\)//
        s/pendientes = \(struct lista\)\{0\};/& malloc_trim(0);/'
}

# bats test_tags=slow
@test "reto07: malloc_trim alone is not enough" {
    check 1 "$SHIPPED" 's/#include <stdio.h>/#include <malloc.h>\n&/; s/pendientes = \(struct lista\)\{0\};/& malloc_trim(0);/'
    has "MAL     tras la primera ráfaga > ocupa"
}

# bats test_tags=slow
@test "reto07: forgetting the errors, or replaying the sample's answer, fails on the result" {
    check 1 "$SOLVED" 's/^ +conservar\(evento\);/;/'
    has "MAL     final > resultado"
    "$ROOT/reto07/juez" --ejemplos .
    sort -n rafaga.txt | grep -v VOLCAR >answer
    check 1 "$SHIPPED" "s|^    char linea\[.*|& return system(\"cat '$PWD/answer'\");|"
    matches '^MAL +final > (final|resultado)'
}

# bats test_tags=slow
@test "reto07: taking the memory at the start, or keeping the errors in a file, fails" {
    check 1 "$SHIPPED" 's/^    char linea\[.*/& mallopt(M_TRIM_THRESHOLD, 1 << 30); mallopt(M_MMAP_MAX, 0); char *volatile p = malloc(40 << 20); explicit_bzero(p, 40 << 20); free(p);/
        s/#include <stdio.h>/#include <malloc.h>\n&/'
    has "MAL     inicio > ocupa"
    check 1 "$SOLVED" 's/^static size_t n_errores.*/&\nstatic FILE *aparte;/
        s/^ +conservar\(evento\);/fwrite(evento, sizeof *evento, 1, aparte ? aparte : (aparte = tmpfile()));/
        s/^    for \(size_t i = 0; i < n_errores.*/rewind(aparte); for (struct evento e; fread(\&e, sizeof e, 1, aparte);)/
        s/&errores\[i\]/\&e/'
    matches '^MAL .*archivos'
    lacks "final > resultado"
}

# bats test_tags=slow
@test "reto07: an instant of 32 bits fails on the result" {
    check 1 "$SOLVED" 's/instante = strtol/instante = (int)strtol/'
    has "MAL     final > resultado"
}
