#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

massif() { "$ROOT/scripts/massif.sh" "$@"; }

# program BODY [FLAG...]: builds ./program. churn() gives Massif enough events to start skipping some.
program() {
    "${COMPILER:-cc}" -gdwarf-4 -w -x c -o program - "${@:2}" <<C
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
void *volatile p;
void churn(void) { for (int i = 0; i < 3001; i++) free(p = malloc(70000)); }
void lose(size_t n) { p = malloc(n); p = malloc(0); free(p); }
int main(int argc, char **argv) { $1; return 0; }
C
}

# Most tests need no plot.
quick() { fake gnuplot 'exit 1' && PATH=$BATS_TEST_TMPDIR/bin:$PATH; }

@test "massif: with no arguments, lab 10's peak, its owners and three files" {
    run -0 massif
    has 'modo="heap"; eje="B"'
    has "heap=917504 B"
    has 'bytes=131072 B; parte=14.3 %; función="crear_cache"; lugar="carga_massif.c:'"$(grep -n 'malloc(CACHE)' "$ROOT/labs/lab10/carga_massif.c" | cut -d: -f1)\""
    lacks "crece 1"
    has "(524,288B)" "$(<resultados/massif-lab10-heap.txt)"
    has "mem_heap_B=917504" "$(<resultados/massif-lab10-heap.out)"
    has "procesar_lote" "$(<resultados/massif-lab10-heap.svg)"
    "$ROOT/scripts/comprobar.sh" lab10 - <<<"$output"
}

# bats test_tags=slow
@test "massif: each mode has its own files, and pages are never called heap" {
    run -0 massif --pilas
    between "$(value pilas)" 1 1000000
    run -0 massif --memcheck lab09 --fuga
    has "perdidos=2097152 B; alcanzables=4194304 B"
    run -0 massif --paginas
    has 'modo="páginas"'
    for text in "${output//heap=/}" "$(<resultados/massif-lab10-paginas.svg)"; do
        lacks heap "$text"
        lacks RSS "$text"
    done
    same "$(echo resultados/*.out resultados/*memcheck.txt)" \
        "$(echo resultados/massif-lab10-{paginas,pilas}.out resultados/massif-lab09-memcheck.txt)"
}

@test "massif: refuses pages with stacks, and says how to get Valgrind" {
    run -2 massif --paginas --pilas
    matches "paginas.*--pilas"
    PATH=$(path_without 'valgrind*') run -2 massif
    has "apt install valgrind"
    PATH=$(path_without 'valgrind*') run -0 massif --archivo "$ROOT/labs/lab11/ejemplo.massif"
    has "heap=90000 B"
}

# bats test_tags=slow
@test "massif: passes on the program's failure" {
    run -3 massif -- sh -c '(exit 0); exit 3'
    has "FASE: pico"
    lacks FIN
    run -143 massif -- sh -c 'kill $$'
    run -127 massif -- ./absent
}

# bats test_tags=slow
@test "massif: a static binary's heap is NA, and so is its child's" {
    program 'lose(1000); if (fork()) wait(0)' -static
    run -0 massif -- ./program
    matches 'al final: heap=NA; causa=".*-static'
    matches '^  heap=NA'
    matches 'proceso 2: .*pico=NA; al_final=NA'
}

# bats test_tags=slow
@test "massif: a function name and an argument stay text" {
    need xmllint
    name='a_b`touch x`"; system("touch x") @suelo <T\&> \\n'
    sed "s/nueva_ficha/$name/" "$ROOT/labs/lab11/ejemplo.massif" >'my $(touch x).out'
    run -0 massif --archivo 'my $(touch x).out'
    xmllint --noout resultados/*.svg
    has 'a_b`touch' "$(cat resultados/*.svg)"
    run -0 massif -- echo '`touch x`' $'two\nlines'
    has 'comando="echo `touch x` two\x0alines"'
    same "$(find "$BATS_TEST_TMPDIR" -name x)" ""
}

@test "massif: a damaged profile names its line" {
    head -n 20 "$ROOT/labs/lab11/ejemplo.massif" | sed '$s/.*/oops/' >damaged
    run -2 massif --archivo damaged
    has "línea 20"
}

# bats test_tags=slow
@test "massif: al final is the heap at the exit, however the program ends" {
    quick
    program 'churn(); lose(4321); if (argc == 2) _exit(0); if (argc == 3) raise(SIGSEGV)'
    run -0 massif -- ./program
    matches '^  al final: heap=4321 B$'
    has "4,321" "$(<resultados/massif-program-heap.txt)"
    run -0 massif -- ./program _exit
    matches '^  al final: heap=4321 B$'
    LC_ALL=C run -139 --separate-stderr massif -- ./program a crash
    matches '^  al final: heap=4321 B$'
    # shellcheck disable=SC2154 # run sets it
    same "$(grep -v '^massif.sh: ' <<<"$stderr")" ""
    has SEGV "$stderr"

    program 'p = malloc(9); void *kept = p; churn(); free(kept)'
    run -0 massif -- ./program
    matches '^  al final: heap=0 B$'
}

# bats test_tags=slow
@test "massif: a heap that grows until _exit has its peak and its owner there" {
    quick
    program 'churn(); for (int i = 0; i < 5003; i++) p = malloc(100); _exit(0)'
    run -0 massif -- ./program
    matches '^  heap=500300 B'
    has 'bytes=500300 B; parte=100.0 %; función="main"'
}

# bats test_tags=slow
@test "massif: lists every process through fork and exec, and explains the largest" {
    quick
    program 'if (argc > 1) { free(p = malloc(900000)); return 0; }
        lose(100);
        if (!fork()) execl(argv[0], argv[0], "say \"big\"", NULL);
        if (!fork()) { lose(5000); return 0; }
        while (wait(0) > 0)'
    run -0 massif -- ./program
    matches '^  heap=900000 B'
    matches 'proceso 1: PID=[0-9]+; pico=900000 B; al_final=0 B; comando="./program say.*big'
    matches 'proceso 2: PID=[0-9]+; pico=5100 B; al_final=5100 B'
    matches 'proceso 3: PID=[0-9]+; pico=100 B; al_final=100 B'
    "$ROOT/scripts/tabla.sh" - <<<"$output"
}

# bats test_tags=slow
@test "massif: a process with no valid figure is listed, and is never the one explained" {
    quick
    cp /bin/true setuid
    chmod u+s setuid
    program 'lose(100); if (!fork()) { lose(5000); execl("./setuid", "setuid", NULL); } wait(0)'
    run -0 massif -- ./program
    matches '^  al final: heap=100 B$'
    matches 'proceso 2: .*pico=NA.*causa=".*setuid'
}

# bats test_tags=slow
@test "massif: --memcheck adds up a child's leak and that of a grandchild that outlives the command" {
    program 'free(p = malloc(1));
        if (fork()) { wait(0); return 0; }
        if (fork()) { lose(7000); return 0; }
        usleep(300000); lose(80000)'
    run -0 massif --memcheck -- env ./program
    has 'perdidos=87000 B; alcanzables=0 B; errores=2; veredicto="fuga"'
    matches 'proceso 1: PID=[0-9]+; perdidos=80000 B'
    matches 'proceso 3: PID=[0-9]+; perdidos=0 B'
    same "$(grep -c 'ERROR SUMMARY' resultados/massif-env-memcheck.txt)" 3
}

# bats test_tags=slow
@test "massif: --memcheck never calls clean what it could not see" {
    program 'lose(1000)' -static
    mv program static
    program 'free(p = malloc(24));
        p = mmap(0, 1 << 20, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (argc > 1 && !fork()) execv(argv[1], argv + 1);
        wait(0)'
    run -0 massif --memcheck -- ./program
    has 'veredicto="sin fuga"'
    has "pedidos=24 B" "$(<resultados/massif-program-memcheck-registro.txt)"
    run -0 massif --memcheck -- ./program ./static
    has 'veredicto="incompleto"'
    matches 'perdidos=NA.*comando="./static"; causa=".*-static'

    program 'int ready[2]; pipe(ready); free(p = malloc(1)); pid_t child = fork();
        if (!child) { lose(1000); write(ready[1], "", 1); pause(); }
        read(ready[0], ready, 1); kill(child, SIGKILL); wait(0)'
    run -0 massif --memcheck -- ./program
    has 'veredicto="incompleto"'
    matches 'perdidos=NA.*SIGKILL'
    run -127 massif -- program
    has "./program"
}

# bats test_tags=slow
@test "massif: --memcheck sees musl's malloc, or says that it cannot" {
    need musl-gcc
    COMPILER=musl-gcc program 'lose(1000)'
    run -0 massif --memcheck -- ./program
    has "perdidos=1000 B"
    run -0 massif --memcheck -- env ./program
    matches 'veredicto="incompleto"; causa=".*musl'
}

# bats test_tags=slow
@test "massif: .valgrindrc and VALGRIND_OPTS change nothing" {
    quick
    program 'lose(1234)'
    echo --leak-check=full | tee .valgrindrc >"$BATS_TEST_TMPDIR/.valgrindrc"
    export HOME=$BATS_TEST_TMPDIR VALGRIND_OPTS='-q --no-such-option'
    run -0 massif -- env ./program
    has "al final: heap=1234 B"
    run -0 massif --memcheck -- ./program
    has "perdidos=1234 B"
    run -0 "$ROOT/scripts/entorno.sh"
    has "valgrind=1"
}

# bats test_tags=slow
@test "massif: ASan is named, and never taken for a static binary" {
    program 'lose(1)' -fsanitize=address
    run -2 massif -- ./program
    has "sin -fsanitize"
    run massif --memcheck -- env ./program
    has "sin -fsanitize"
    lacks "-static"
}

# broken_memcheck MESSAGE: a Valgrind whose Memcheck dies with that message.
broken_memcheck() {
    echo "$1" >"$BATS_TEST_TMPDIR/message"
    fake valgrind 'case "$*" in *tool=massif*) exec '"$real"' "$@" ;; esac
        for a; do case $a in --log-file=*) exec 2>"$(echo "${a#*=}" | sed "s/%p/$$/")" ;; esac; done
        echo "==1== Parent PID: 0" >&2
        cat "$BATS_TEST_TMPDIR/message" >&2; exit 1'
}

# bats test_tags=slow
@test "massif: when Valgrind fails it is quoted, with advice only for a known cause" {
    real=$(type -P valgrind)
    quick
    broken_memcheck 'valgrind: the "impossible" happened'
    run -1 massif --memcheck -- true
    has 'the "impossible" happened'
    for advice in exec -static -gdwarf libc6-dbg disco; do lacks "$advice"; done

    broken_memcheck '### unhandled dwarf2 abbrev form code 0x25'
    run -1 massif --memcheck -- true
    has "-gdwarf-4"

    broken_memcheck 'valgrind:  Fatal error at startup: a function redirection "x"'
    run -1 massif --memcheck -- true
    has "libc6-dbg"
    run -0 "$ROOT/scripts/entorno.sh"
    matches '^  valgrind=0; causa="[^"]*Memcheck[^"]*Fatal error at startup[^"]*"$'
    run -0 "$ROOT/scripts/comprobar.sh" lab09
    has "OMITIDA"
}

@test "massif: a folder that cannot take the results fails before the command runs" {
    touch resultados
    run -2 massif -- touch ran
    has "no se puede escribir"
    rm resultados
    chmod a-w .
    run -2 as_user "$ROOT/scripts/massif.sh" -- touch "$TMPDIR/ran"
    chmod u+w .
    has "no se puede escribir"
    same "$(find "$BATS_TEST_TMPDIR" -name ran)" ""
}

# bats test_tags=slow
@test "massif: the command gets the caller's environment" {
    quick
    LIB=a TMP=b modo=c RAIZ=d run -0 massif -- env
    for variable in LIB=a TMP=b modo=c RAIZ=d; do matches "^$variable\$"; done
    lacks MEMLAB_ENTORNO
}

# bats test_tags=slow
@test "massif: TERM ends the command and its children, and their profile is kept" {
    quick
    program 'lose(4321); fork(); FILE *f = fopen("pids", "a"); fprintf(f, "%d\n", getpid()); fclose(f); sleep(77)'
    "$ROOT/scripts/massif.sh" -- ./program >out 3>&- &
    started+=($!)
    both_started() { same "$(wc -l <pids)" 2; }
    eventually both_started
    kill -TERM $!
    exits 143 $!
    while read -r pid; do is_gone "$pid"; done <pids
    same "$(grep -c 'al_final=4321 B' out)" 2
}

# bats test_tags=slow
@test "massif: the results are saved before they are printed" {
    mkfifo pipe
    run -2 bash -c '"$@" 4<>pipe >pipe 4<&-' bash "$ROOT/scripts/massif.sh"
    has "no se pudo escribir la salida"
    same "$(echo resultados/*)" "$(echo resultados/massif-lab10-heap.{out,svg,txt})"
}

# bats test_tags=slow
@test "massif: --archivo reads a profile larger than its address space, from a file or a pipe" {
    awk -v seed=1 -v snapshots=1 -v width=60 -v depth=80 -f "$ROOT/tests/support/profile.awk" >one
    tail -n +4 one >snapshot
    copies=$(((80 << 20) / $(wc -c <snapshot)))
    { cat one && yes snapshot | head -n $copies | xargs cat; } >large
    quick
    run -0 prlimit --as=$((64 << 20)) "$ROOT/scripts/massif.sh" --archivo large
    has "heap=$(value mem_heap_B "$(<one)") B"
    # Standard input is kept in a temporary file, so only a lack of room there can refuse it.
    run -0 prlimit --as=$((64 << 20)) "$ROOT/scripts/massif.sh" --archivo - < <(cat large)
    has "heap=$(value mem_heap_B "$(<one)") B"
    run -2 prlimit --fsize=$((1 << 20)) "$ROOT/scripts/massif.sh" --archivo - <large
    has "File too large"
    same "$(ls -A "$TMPDIR")" ""
    run -0 massif --archivo=<(cat "$ROOT/labs/lab11/ejemplo.massif")
    has "90,168" "$(cat resultados/*-leido.txt)"
}

# bats test_tags=slow
@test "debuginfod: a command keeps it, the kit's own runs avoid it, and a judge that needs it waits" {
    real=$(type -P valgrind)
    fake debuginfod-find "touch '$PWD/asked'; exit 1"
    quick
    export DEBUGINFOD_URLS=file:///no/such/folder
    run -0 massif -- env
    matches "^DEBUGINFOD_URLS=$DEBUGINFOD_URLS\$"
    [[ -e asked ]] || skip "this Valgrind does not use debuginfod"
    rm asked
    "$ROOT/scripts/comprobar.sh" lab10
    run -0 "$ROOT/scripts/comprobar.sh" "$ROOT/expected/soluciones/reto03"
    lacks OMITIDA
    [[ ! -e asked ]]

    # As on Arch, Memcheck cannot start without it. The judge's first question takes 6 s.
    fake valgrind 'case "$DEBUGINFOD_URLS,$*" in ,*memcheck*) exit 1 ;; esac; exec '"$real"' "$@"'
    fake debuginfod-find "grep -qa log-file /proc/\$PPID/cmdline && mkdir '$PWD/asked' && sleep 6; exit 1"
    run -0 "$ROOT/scripts/comprobar.sh" "$ROOT/expected/soluciones/reto03"
    lacks OMITIDA
    [[ -e asked ]]
}

# bats test_tags=slow
@test "massif: it and lab 10 work when lab 11 does not compile" {
    edit labs/lab11/leer_massif.c '1i #error broken'
    run -0 "$KIT/scripts/massif.sh"
    has "heap=917504 B"
    run -0 "$KIT/scripts/comprobar.sh" lab10
}

# build [FLAG...] <SOURCE: ./program, from a.c. Its first line is line 1, with the usual headers.
build() {
    cat >a.c
    cc -gdwarf-4 -w -pthread -include{dlfcn,pthread,signal,stdio,stdlib,string,sys/stat,unistd}.h -o program a.c "$@"
}
conclusion() { phase conclusión; }

@test "massif: names the line that grows beside the table that holds the peak" {
    quick
    build <<'C'
void *table(void) { return malloc(200 << 20); }
void serve(void) { free(malloc(50000));
                   malloc(2048); }
int main(void) { void *t = table(); for (int i = 0; i < 500; i++) serve(); free(t); }
C
    run -0 massif -- ./program
    matches 'dueño 1: .*función="table"; lugar="a.c:1"; camino="table \(a.c:1\) < main \(a.c:4\)"$'
    has 'crece 1: hasta=1024000 B; al_final=1024000 B; función="serve"; lugar="a.c:3"'
    matches 'serve \(a.c:3\).*sin parar' "$(conclusion)"
    lacks "crece 2"
    same "$(grep ^FASE <<<"$output" | tail -n1)" "FASE: conclusión"
}

# bats test_tags=slow
@test "massif: of the callers of one wrapper, the stack that grows is named, also through a recursion" {
    quick
    build <<'C'
void *xmalloc(size_t n) { return malloc(n); }
void load(void) { xmalloc(9 << 20); }
void reply(void) { free(xmalloc(3000)); }
void *note(int depth) { return !depth ? xmalloc(300) : depth % 2 ? note(depth - 1) : note(depth / 2); }
int main(void) { load(); for (int i = 0; i < 9000; i++) { reply(); note(i % 4); } }
C
    run -0 massif -- ./program
    matches 'dueño 1: .*camino="xmalloc \(a.c:1\) < load \(a.c:2\) < main \(a.c:5\)"'
    has 'crece 1: hasta=2700000 B; al_final=2700000 B; función="xmalloc"; lugar="a.c:1"; camino="xmalloc (a.c:1) < note (a.c:4) < main (a.c:5)"'
    lacks "crece 2"
}

# curve EXPRESSION: a profile in which f holds that many KiB at each step i, beside a steady table.
curve() {
    awk -v seed="${2:-1}" 'BEGIN { srand(seed); print "desc: x\ncmd: x\ntime_unit: i"
        for (i = 0; i < 80; i++) { b = 1024 * int('"$1"')
            printf "snapshot=%d\ntime=%d\nmem_heap_B=%d\nmem_heap_extra_B=0\nmem_stacks_B=0\n", i, i, b + 9000000
            printf "heap_tree=detailed\nn2: %d root\nn0: 9000000 0x1: t (a.c:1)\nn0: %d 0x2: f (a.c:2)\n", b + 9000000, b } }' >profile
    massif --archivo profile 2>/dev/null
}

is_steady() {
    run -0 curve "$@"
    has "FASE: conclusión"
    lacks "crece 1"
}

# bats test_tags=slow
@test "massif: growth is a rising floor, and never a batch, a ring or noise" {
    quick
    fake ms_print 'exit 1'
    for grows in '10 * i' '9000 + i' '2 ^ int(i / 8)' '2 ^ int(log(5 * i + 1) / log(2))' '(i < 60 ? 10 * i : 30 * (79 - i))'; do
        has "crece 1" "$(curve "$grows")"
    done
    for steady in 500 '(i < 20 ? 10 * i : 200)' '(i % 20) * (100 + i / 10)' '(i == 70) * 900'; do
        is_steady "$steady"
    done
    for seed in {1..8}; do
        has "crece 1" "$(curve '10 * i + 100 * rand()' "$seed")"
        is_steady '500 + 400 * rand()' "$seed"
    done
}

# bats test_tags=slow
@test "massif: a cache that is freed at exit grows" {
    quick
    build <<'C'
void *kept[400];
void remember(int i) { kept[i] = malloc(5000); }
int main(void) { for (int i = 0; i < 400; i++) remember(i); for (int i = 0; i < 400; i++) free(kept[i]); }
C
    run -0 massif -- ./program
    matches 'crece 1: .*al_final=0 B; función="remember"; lugar="a.c:2"'
    has libera "$(conclusion)"
    lacks --memcheck "$(conclusion)"
}

# bats test_tags=slow
@test "massif: an unloaded plugin keeps its names, in ms_print's text too" {
    quick
    echo 'void *malloc(unsigned long); void load(void) { malloc(1 << 20); }' >rules.c
    cc -gdwarf-4 -w -shared -fPIC -o 'my rules.so' rules.c
    build -ldl <<<'int main(void) { void *h = dlopen("./my rules.so", RTLD_NOW); ((void (*)(void))dlsym(h, "load"))(); dlclose(h); }'
    run -0 massif -- ./program
    matches 'dueño 1: bytes=1048576 B.*función="load"; lugar="rules.c:1"'
    has "load (rules.c:1)" "$(<resultados/massif-program-heap.txt)"
    run -0 massif --memcheck -- ./program
    has 'perdido 1: bytes=1048576 B; bloques=1; función="load"; lugar="rules.c:1"'
}

# bats test_tags=slow
@test "massif: runs 600 threads at once" {
    quick
    build <<'C'
pthread_barrier_t all; pthread_t t[600]; pthread_attr_t small;
void *client(void *p) { p = malloc(1000); pthread_barrier_wait(&all); free(p); }
int main(void) { pthread_barrier_init(&all, 0, 600); pthread_attr_init(&small); pthread_attr_setstacksize(&small, 1 << 17);
    for (int i = 0; i < 600; i++) pthread_create(t + i, &small, client, 0);
    for (int i = 0; i < 600; i++) pthread_join(t[i], 0); }
C
    run -0 massif -- ./program
    matches 'dueño 1: bytes=600000 B.*función="client"'
    lacks pthread_join
}

# bats test_tags=slow
@test "memcheck: threads that ended unjoined are a leak, and live ones or other doubtful blocks are not" {
    build <<'C'
_Atomic int staying; char *volatile inside; struct stat tasks;
void *work(void *stay) { if (stay && staying++) pause(); while (stay) sched_yield(); }
int main(int n, char **v) { pthread_t t;
    if (*v[1] == 'i') { inside = (char *)malloc(50000) + 8; return 0; }
    for (int i = 0; i < 12; i++) pthread_create(&t, 0, work, *v[1] == 'l' || i < 2 ? v : 0);
    /* Until each has ended or begun its stay. The folder has a link for each thread, and two more. */
    do usleep(1000); while (stat("/proc/self/task", &tasks) || tasks.st_nlink != 3 + staying); }
C
    run -0 massif --memcheck -- ./program ended
    matches 'clase="hilos".*bloques=10$' "$(<resultados/massif-program-memcheck-registro.txt)"
    has 'veredicto="fuga"'
    for doubtful in live interior; do
        run -0 massif --memcheck -- ./program $doubtful
        matches 'perdidos=0 B; alcanzables=([0-9]+) B; dudosos=\1 B; errores=0; veredicto="sin fuga"'
        lacks pthread_join
    done
    has "dudosos=50000 B"
}

# bats test_tags=slow
@test "memcheck: gives the lines that lose and keep most, and their callers" {
    build <<'C'
void check(char *name) { fopen(name, "r"); }
void drop(void) { malloc(24); }
int main(int n, char **v) { drop(); for (int i = 0; i < 100; i++) check(v[0]); }
C
    run -0 massif --memcheck -- ./program
    has 'perdido 1: bytes=24 B; bloques=1; función="drop"; lugar="a.c:2"; desde="main (a.c:3)"'
    matches 'alcanzable 1: .*bloques=100; función="check"; lugar="a.c:1"'
    has 'función="fopen"' "$(<resultados/massif-program-memcheck-registro.txt)"
}

# bats test_tags=slow
@test "memcheck: a lost list counts whole, at the line of its head" {
    build <<'C'
void **push(void **next) { void **node = malloc(1000); *node = next; return node; }
int main(void) { void **list = 0; for (int i = 0; i < 100; i++) list = push(list); list = 0; }
C
    run -0 massif --memcheck -- ./program
    has 'perdido 1: bytes=100000 B; bloques=1; función="push"; lugar="a.c:1"'
    matches 'clase="perdido".*al_final=100000 B; bloques=100$' "$(<resultados/massif-program-memcheck-registro.txt)"
}

# bats test_tags=slow
@test "memcheck: gives the line of the first invalid access" {
    build <<'C'
char *make(void) { return malloc(4); }
void drop(char *p) { free(p); }
int main(int n, char **v) { char *p = make(); if (*p) puts("");
    if (n > 1) strcpy(p, v[1]);
    drop(p);
    printf("<%s>", p); }
C
    run -0 massif --memcheck -- ./program 'too long'
    has 'primer error: tipo="escritura indebida"; función="main"; lugar="a.c:4"'
    run -0 massif --memcheck -- ./program
    has 'primer error: tipo="lectura indebida"; función="main"; lugar="a.c:6"'
}

# bats test_tags=slow
@test "massif: --paginas gives the origin that lab 11 reads in the same profile" {
    quick
    run -0 massif --paginas
    origin=$(grep '^  origen' <<<"$output")
    between "$(value malloc "$origin")" 917504 9000000
    same "$origin" "$("$ROOT/lab11/leer_massif" resultados/massif-lab10-paginas.out | grep '^  origen')"
}

# bats test_tags=slow
@test "massif: with --pilas, the title and the conclusion count the stack" {
    need gnuplot
    build <<<'int main(int n, char **v) { char a[3 << 20]; memset(a, 1, sizeof a); if (n > 1) free(malloc(1 << 20)); }'
    run -0 massif --pilas -- ./program heap
    matches " 4(09|10)[0-9] KiB" "$(<resultados/massif-program-pilas.svg)"
    has "4 MiB" "$(conclusion)"
    run -0 massif --pilas -- ./program
    has "3 MiB" "$(conclusion)"
}

# bats test_tags=slow
@test "massif: open files are blamed only on a stack that opens them" {
    quick
    run -0 massif -- ls -l /usr/bin
    lacks fclose "$(conclusion)"
    run -0 massif -- ls -l
    lacks "crece 1" "$(conclusion)"
    lacks --memcheck "$(conclusion)"
    build <<<'int main(int n, char **v) { for (int i = 0; i < 200; i++) fopen(v[0], "r"); }'
    run -0 massif -- ./program
    has fclose "$(conclusion)"
}
