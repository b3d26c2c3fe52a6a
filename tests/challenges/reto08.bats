#!/usr/bin/env bats
# Challenge 08: forked workers that count visits inside a shared table.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/verdict.bash
. "$BATS_TEST_DIRNAME/../support/verdict.bash"

SHIPPED=$ROOT/labs/reto08 SOLVED=$ROOT/expected/soluciones/reto08

# check STATUS FOLDER SED_SCRIPT
check() {
    attempt reto08 "$2" "$3"
    run "-$1" "$ROOT/scripts/comprobar.sh" --semilla 1 trabajo/reto08
}

# bats test_tags=slow
@test "reto08: one table in shared memory, counters and all, passes" {
    check 0 "$SHIPPED" 's/#include <sys\/socket.h>/#include <sys\/mman.h>\n&/
        s/= calloc\(.*/= mmap(NULL, n_productos * sizeof *productos, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);/
        /visitas \+= suyas|free\(productos\)/d'
}

# bats test_tags=slow
@test "reto08: no workers, or workers that do nothing, meet the budget and fail" {
    check 1 "$SOLVED" 's/t < TRABAJADORES/t < 0/; s/encargar\(canales.*/atender(peticion);/'
    has "BIEN    tras las visitas > total"
    has "MAL     tras las visitas > procesos = 1"
    check 1 "$SOLVED" 's/encargar\(canales.*/atender(peticion);/'
    has "BIEN    tras las visitas > total"
    has "MAL     tras las visitas > trabajadores = 0"
}

# bats test_tags=slow
@test "reto08: not counting, or replaying the sample's answer, fails on the result" {
    check 1 "$SHIPPED" '/visitas\+\+/d'
    has "MAL     final > resultado"
    "$ROOT/reto08/juez" --ejemplos .
    cc -o solved "$SOLVED/catalogo.c"
    cat productos.txt peticiones.txt | ./solved >answer
    check 1 "$SHIPPED" "s|^    cargar\(\);|return system(\"cat '$PWD/answer'\");|"
    matches '^MAL +final > (final|resultado)'
}

# bats test_tags=slow
@test "reto08: a table kept in a file fails" {
    check 1 "$SOLVED" 's/#include <sys\/socket.h>/#include <sys\/mman.h>\n&/
        s/productos = calloc\(.*/int fd = memfd_create("t", 0); size_t n = n_productos * sizeof *productos; productos = ftruncate(fd, n) ? NULL : mmap(NULL, n, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);/
        s/^    if \(fflush\(stdout\) == EOF\)/madvise(productos, n_productos * sizeof *productos, MADV_DONTNEED);\n&/
        /free\(productos\)/d'
    has "MAL     tras las visitas > archivos"
}

# bats test_tags=slow
@test "reto08: counters of 16 bits fail on the result, even if only the workers' are" {
    check 1 "$SOLVED" 's/visitas\[i\]\+\+/visitas[i] = (unsigned short)(visitas[i] + 1)/'
    fails_only "final > resultado"
}

# bats test_tags=slow
@test "reto08: keeping the copies, and replacing the workers before they add up, fails" {
    check 1 "$SHIPPED" 's/^        encargar\(canales.*/{ & if (n % 50 == 49) relieve(canales); }/
        s/^int main/static int total[MAX_PRODUCTOS];\nstatic void relieve(int *c) { for (int t = 0; t < 4; t++) despedir(c[t]); for (int t = 0; t < 4; t++) c[t] = contratar(); }\n&/
        s/^static long n_productos;/& static int total[MAX_PRODUCTOS];/; s/productos\[i\].visitas \+=/total[i] +=/; s/i, productos\[i\].visitas/i, total[i]/'
    fails_only "tras las visitas > atienden"
}

# bats test_tags=slow
@test "reto08: a shorter record, or a product's number left unchecked, fails" {
    check 1 "$SOLVED" 's/MAX_LINEA = 1020/MAX_LINEA = 1016/'
    check 1 "$SOLVED" 's/ \|\| i >= n_productos//'
}

# bats test_tags=slow
@test "reto08: room for fewer products, or a product's number in 16 bits, fails" {
    for narrowing in 's/static int \*visitas/static int visitas[20000]/; s/visitas = calloc.*|free\(visitas\);//' \
        's/long i = strtol/unsigned short i = strtol/'; do
        check 1 "$SOLVED" "$narrowing"
        matches '^MAL +final con muchos productos > (final|resultado)'
    done
}
