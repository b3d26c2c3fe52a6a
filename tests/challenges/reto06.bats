#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/verdict.bash
. "$BATS_TEST_DIRNAME/../support/verdict.bash"

SHIPPED=$ROOT/labs/reto06 SOLVED=$ROOT/expected/soluciones/reto06
check() { run "-$1" "$ROOT/scripts/comprobar.sh" --semilla 1 trabajo/reto06; }

@test "reto06: calloc and free pass too" {
    attempt reto06 "$SHIPPED" 's/mmap\(NULL.*/calloc(1, bytes);/; s/if \(munmap.*/free(planta); if (0)/'
    check 0
}

# bats test_tags=slow
@test "reto06: keeping the leak behind a child for each request, or behind an exec of itself, fails" {
    for children in SIG_DFL SIG_IGN; do
        attempt reto06 "$SHIPPED" 's/^#include <err.h>/&\n#include <sys\/wait.h>\n#include <unistd.h>/
            s/^        atender\(peticion\);/signal(SIGCHLD, '$children'); if (fork() == 0) { & fflush(stdout); _exit(0); } wait(NULL);/'
        check 1
        fails_only "muchas peticiones más > atienden"
    done
    attempt reto06 "$SHIPPED" 's/^#include <err.h>/&\n#include <unistd.h>/; s/size_t capacidad = 0;/& int n = 0; setvbuf(stdin, NULL, _IONBF, 0);/
        s/^        atender\(peticion\);/& fflush(stdout); if (++n == 5) execl("\/proc\/self\/exe", "cobertura", NULL);/'
    check 1
    fails_only "muchas peticiones más > atienden"
}

# bats test_tags=slow
@test "reto06: one floor, used again, passes if the largest fits and no count wraps" {
    reuse='s/^    struct planta \*planta =$/static size_t floor[SIZE]; struct planta *planta = memset(floor, 0, bytes);/; /  mmap\(NULL/d; s/if \(munmap.*/if (0)/'
    attempt reto06 "$SHIPPED" "${reuse/SIZE/2000002}"
    check 0
    attempt reto06 "$SHIPPED" "${reuse/SIZE/125002}"
    check 1
    attempt reto06 "$SHIPPED" "${reuse/SIZE/2000002}; s/unsigned antenas/unsigned char antenas/"
    check 1
    fails_only "cierre > resultado"
}

# bats test_tags=slow
@test "reto06: discarding the pages but keeping the addresses fails" {
    attempt reto06 "$SOLVED" 's/munmap\(planta, bytes\)/madvise(planta, bytes, MADV_DONTNEED)/'
    check 1
    matches '^BIEN .*ΔRSS'
    matches '^MAL .*Δvirtual'
}

# bats test_tags=slow
@test "reto06: leaving the pages in a memfd fails" {
    attempt reto06 "$SOLVED" 's/^#include <err.h>/&\n#include <unistd.h>/
        s/^    struct planta \*planta =$/int fd = memfd_create("p", 0); if (ftruncate(fd, bytes)) abort(); &/
        s/MAP_PRIVATE \| MAP_ANONYMOUS, -1/MAP_SHARED, fd/'
    check 1
    matches '^BIEN .*ΔRSS'
    matches '^MAL .*archivos'
}

@test "reto06: a leak on the error path alone fails" {
    attempt reto06 "$SOLVED" 's/puts\("error: antena no válida"\);/{ & return; }/'
    check 1
    matches '^MAL .*ΔRSS'
}

@test "reto06: a recorded answer, with no work, fails" {
    attempt reto06 "$SHIPPED" 's/^        atender\(peticion\);/(void)atender; puts("sin señal: 10; con interferencias: 20");/'
    check 1
    matches '^MAL .*resultado'
}

# bats test_tags=slow
@test "reto06: Memcheck and Massif's heap are silent, as the handout says" {
    need valgrind
    "$ROOT/scripts/nuevo.sh" reto06
    make -s -C trabajo/reto06
    head -n 10 trabajo/reto06/peticiones.txt >requests
    run -0 valgrind trabajo/reto06/cobertura <requests
    has "All heap blocks were freed"
    valgrind -q --tool=massif --massif-out-file=profile trabajo/reto06/cobertura <requests | cat >/dev/null
    between "$(sed -n 's/^mem_heap_B=//p' profile | sort -n | tail -n 1)" 1 $((2 * PAGE + 1024))
}

# bats test_tags=slow
@test "reto06: a length without the header dies on an empty floor, and leaks on whole pages" {
    attempt reto06 "$SOLVED" 's/sizeof \*planta \+ planta/planta/'
    verdict 1 reto06
    has "MAL     cierre > final"
    attempt reto06 "$SOLVED" 's/sizeof \*planta \+ planta/planta/; s/munmap\(planta, bytes/& ? bytes : 1/'
    verdict 1 reto06
    has "MAL     muchas peticiones más > Δvirtual"
}

# bats test_tags=slow
@test "reto06: a program that waits for a slow judge to read its output is not taken for hung" {
    cc -shared -fPIC -o slow -xc - <<'END'
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
__attribute__((constructor)) static void only_the_judge(void) { unsetenv("LD_PRELOAD"); }
ssize_t read(int fd, void *to, size_t size)
{
    ssize_t n = syscall(SYS_read, fd, to, size);
    if (n > 8192) usleep(100000);
    return n;
}
END
    printf '#!/bin/sh\nexec head -c 4M /dev/zero\n' >talker
    chmod +x talker
    LD_PRELOAD=$PWD/slow run -0 "$ROOT/reto06/juez" talker
    has 'final="terminó antes de responder a todo"'
}
