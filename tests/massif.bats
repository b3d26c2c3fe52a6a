#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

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
    has 'bytes=131072 B; parte=14.3 %; función="crear_cache"'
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
    same "$(find resultados -type f | wc -l)" 7
}

@test "massif: refuses pages with stacks, and says how to get Valgrind" {
    run -2 massif --paginas --pilas
    has "no puede combinar"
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
    has 'al final: heap=NA; causa="es un binario estático'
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
    has "murió por la señal SEGV" "$stderr"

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
    has "solo abarca los bloques de malloc y new, que aquí sumaron 24 B"
    run -0 massif --memcheck -- ./program ./static
    has 'veredicto="incompleto"'
    matches 'perdidos=NA.*comando="./static"; causa="es un binario estático'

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
    has 'veredicto="incompleto"; causa="usa musl'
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
    matches '^  valgrind=0; causa="Valgrind no arranca con Memcheck: [^"]*Fatal error at startup[^"]*"$'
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
@test "memcheck: says when what is lost is only possibly lost, as with a thread that was not joined" {
    need valgrind
    cc -pthread -x c -o threaded - <<<'#include <pthread.h>
        #include <unistd.h>
        static void *rest(void *unused) { pause(); return unused; }
        int main(void) { pthread_t thread; return pthread_create(&thread, 0, rest, 0); }'
    run -0 "$ROOT/scripts/massif.sh" --memcheck -- ./threaded
    has "De lo perdido, $(value perdidos) B son dudosos"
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
    status=0
    wait $! || status=$?
    same "$status" 143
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
@test "massif: --archivo reads a profile larger than its address space, or a pipe" {
    awk -v seed=1 -v snapshots=1 -v width=60 -v depth=80 -f "$ROOT/tests/support/profile.awk" >one
    tail -n +4 one >snapshot
    copies=$(((80 << 20) / $(wc -c <snapshot)))
    { cat one && yes snapshot | head -n $copies | xargs cat; } >large
    quick
    run -0 prlimit --as=$((64 << 20)) "$ROOT/scripts/massif.sh" --archivo large
    has "heap=$(value mem_heap_B "$(<one)") B"
    run -0 massif --archivo=<(cat "$ROOT/labs/lab11/ejemplo.massif")
    has "90,168" "$(cat resultados/*-leido.txt)"
}

# bats test_tags=slow
@test "massif: neither it nor a judge asks a debuginfod server" {
    program 'lose(1)' -s
    fake debuginfod-find "touch '$PWD/asked'; exit 1"
    quick
    export DEBUGINFOD_URLS=file:///no/such/folder
    valgrind -q --tool=none ./program
    [[ -e asked ]] || skip "this Valgrind does not use debuginfod"
    rm asked
    fake debuginfod-find "touch '$PWD/asked'; sleep 2; exit 1"
    run -0 massif --memcheck -- ./program
    cc -gdwarf-4 -o solved "$ROOT"/expected/soluciones/reto03/*.c
    run -0 "$ROOT/reto03/juez" "$PWD/solved"
    has "perdidos=0 B"
    [[ ! -e asked ]]
}

# bats test_tags=slow
@test "massif: it and lab 10 work when lab 11 does not compile" {
    edit labs/lab11/leer_massif.c '1i #error broken'
    run -0 "$KIT/scripts/massif.sh"
    has "heap=917504 B"
    run -0 "$KIT/scripts/comprobar.sh" lab10
}
