#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# bats file_tags=slow

heap() { "$ROOT/scripts/memoria.sh" --heap "$@"; }
record() { phase "$1" "$(<"resultados/memoria-${2:-program}.txt")"; }

# build [FLAG...] <SOURCE: ./program, from a.c. Its first line is line 1, with the usual headers.
build() {
    need valgrind
    cat >a.c
    cc -gdwarf-4 -w -fno-builtin -pthread -include{pthread,signal,stdio,stdlib,string,sys/wait,unistd}.h -o program a.c "$@"
}

# place KEY: where the user's innermost frame is, in that stack of the first error.
place() {
    local frame
    for frame in $(record errores | sed -nE "s/^  error 1:.* $1=\"([0-9 ]+)\".*/\\1/p"); do
        record marcos | sed -nE "s/^  marco $frame: .*lugar=\"([^\"]+)\"; propio=1.*/\\1/p"
    done | head -n1
}

# fails ARGUMENT KIND LINE: ./program, with that argument, has one error, of that kind and in that line.
fails() {
    run heap ./program "$1"
    matches "error 1: .*qué=\"$2\"" "$(record errores)"
    lacks "error 2" "$(record errores)"
    same "$(place marcos)" "a.c:$3"
    has 'conclusión="problema"'
    matches "hallazgo 1: .*lugar=\"a.c:$3\""
}

@test "heap: the command runs once, with its own input and output" {
    build <<'C'
void remember(char *line) { strdup(line); }
int main(void) { char line[80]; while (printf("ready> "), fflush(stdout), fgets(line, 80, stdin)) { remember(line); fputs(line, stderr); } }
C
    mkfifo keys
    heap ./program <keys >out 2>seen 3>&- &
    started+=($!)
    exec 8>keys
    eventually grep -q 'ready> ' out
    printf '%s\n' one two >&8
    exec 8>&-
    exits 0 $!
    same "$(grep -cx 'one\|two' seen)" 2
    same "$(grep -o 'ready> ' out | wc -l)" 3
    has 'perdidos=10 B' "$(phase fugas "$(<out)")"
    matches 'hallazgo 1: tipo="malloc".*función="remember"; lugar="a.c:1"' "$(<out)"
}

@test "heap: a server gets its requests once, and the duration ends it with status 0" {
    build <<'C'
void serve(void) { malloc(1000); }
int main(int n, char **v) { if (n > 1 && fork()) return 0;
    while (getchar() != EOF) serve(); free(malloc(1)); puts("served"); fflush(stdout); pause(); }
C
    for mode in "" daemon; do
        run -0 heap --duracion 1 ./program $mode <<<"123456789"
        same "$(grep -c ^served <<<"$output")" 1
        matches 'estado=0; detenido=1'
        has "perdidos=10000 B" "$(phase fugas)"
        matches 'hallazgo 1: tipo="malloc".*función="serve"'
    done
}

@test "heap: the duration starts when Valgrind has loaded the program" {
    build <<<'int main(void) { puts("started"); fflush(stdout); pause(); }'
    fake valgrind "sleep 2; exec $(type -P valgrind) \"\$@\""
    PATH=$BATS_TEST_TMPDIR/bin:$PATH run -0 heap --duracion 1.5 ./program
    matches '^started'
}

@test "heap: each misuse of a block, with its line and those of its malloc and free" {
    build <<'C'
char *make(void) { return calloc(1, 16); }
void drop(char *p) { free(p); }
int main(int n, char **v) { char *p = make(); switch (*v[1]) {
    case 'u': drop(p); for (int i = 0; i < 7; i++) n += p[4]; return 0;
    case 'd': drop(p); free(p); return 0;
    case 'n': free(p + 1); break;
    case 'a': p[18] = 1; break;
    case 'b': n = p[-1]; break;
    case 's': n = *(long *)(p + 13); break;
    case 'o': strcpy(p, "abcdef"); strncpy(p + 1, p, 4); break;
    case 't': malloc(-n); break;
    } free(p); }
C
    fails u liberado 4
    has 'acceso="lectura"; veces=7; bytes=1 B; bloque=16 B; distancia=4 B' "$(record errores)"
    same "$(place pedido) $(place liberado)" "a.c:1 a.c:2"
    has 'fuente="void drop(char *p) { free(p); }"' "$(record marcos)"
    lacks 'función="calloc"' "$(record marcos)"
    fails d dos_veces 5
    fails n no_es_bloque 6
    fails a después 7
    has 'acceso="escritura"; veces=1; bytes=1 B; bloque=16 B; distancia=2 B' "$(record errores)"
    fails b antes 8
    fails s después 9
    fails o solape 10
    fails t tamaño 11
}

@test "heap: bad pointers, unset values and fatal signals, with their lines" {
    build <<'C'
char *local(void) { char a[4000], *p = a; return p; }
int *unset(void) { return malloc(4); }
int main(int n, char **v) { int *p = 0; switch (*v[1]) {
    case 'n': return p[2];
    case 'w': return *(int *)0x7000000000;
    case 'r': *"text" = 1;
    case 'p': *local() = 0; break;
    case 'i': p = unset(); printf("%d\n", *p); free(p); break;
    case 'a': abort();
    } }
C
    fails n nulo 4
    has mortal=1 "$(record errores)"
    has 'estado=139; señal="SEGV"'
    fails w salvaje 5
    fails r salvaje 6
    fails p pila_muerta 7
    fails i sin_inicializar 8
    same "$(place pedido)" a.c:2
    fails a señal 9
}

@test "heap: new against free" {
    need g++
    need valgrind
    printf '%s\n' '#include <cstdlib>' 'int main() { free(new int); }' >a.c
    g++ -gdwarf-4 -w -xc++ -o program a.c
    fails - mezcla 2
}

@test "heap: a stack overflows by depth or by locals, and a large frame that fits is no error" {
    build <<'C'
int down(int n) { return 1 + down(n + 1); }
int fill(int mib) { char a[mib << 20]; a[0] = 1; return a[0]; }
void *thread(void *p) { down(0); }
int main(int n, char **v) { pthread_t t; if (*v[1] == 'd') down(0);
    if (*v[1] == 't') { pthread_create(&t, 0, thread, 0); pthread_join(t, 0); }
    fill(atoi(v[1])); }
C
    ulimit -Ss 8192
    fails d recursión 1
    has 'tipo="pila"'
    fails t recursión 1
    fails 20 marco_grande 2
    between "$(value bytes "$(record errores)")" $((20 << 20)) $((21 << 20))
    run -0 heap ./program 3
    has 'conclusión="limpio"'
    ulimit -Ss 32768
    run -0 heap ./program 20
    has 'conclusión="limpio"'
}

@test "heap: what children inherit counts once, even if their parent frees it later" {
    build <<'C'
void *kept; void lose(int n) { malloc(n); free(malloc(1)); }
int main(void) { kept = malloc(70); lose(500); ((char *)kept)[70] = 1;
    for (int i = 0; i < 3; i++) if (!fork()) { if (i == 1) lose(20); return 0; }
    while (wait(0) > 0); free(kept); }
C
    run -0 heap ./program
    has "perdidos=520 B; alcanzables=70 B; errores=3" "$(phase memcheck)"
    has "veces=1;" "$(record errores)"
    lacks "error 2" "$(record errores)"
}

@test "heap: a script's utilities run natively and decide nothing, and its program is checked" {
    build <<<'int main(int n, char **v) { void *p = malloc(40); if (n == 1) free(p); p = 0; }'
    utilities='for i in $(seq 3); do sleep 0; done; cat /proc/self/maps >maps; tac a.c >/dev/null'
    run -0 heap bash -c "$utilities; ./program; true"
    lacks vgpreload "$(<maps)"
    has 'perdidos=0 B; alcanzables=0 B; errores=0; veredicto="sin fuga"'
    has 'conclusión="limpio"'
    run -0 heap bash -c "$utilities; echo leak | timeout 60 env xargs ./program"
    has 'perdidos=40 B; alcanzables=0 B; errores=1; veredicto="fuga"'
    run -0 heap bash -c "$utilities"
    has sin_revisar= "$(record revisión bash)"
    lacks 'conclusión="limpio"'
}

@test "heap: a program that runs a utility is checked in full" {
    build <<<'int main(void) { free(malloc(1)); if (!fork()) execlp("sleep", "sleep", "0", NULL); wait(0); system("ls"); }'
    run -0 heap ./program
    has 'veredicto="sin fuga"'
    lacks sin_revisar "$(record revisión)"
}

@test "heap: a static program, or one with ASan, runs and is not called clean" {
    for flag in -static -fsanitize=address; do
        build $flag <<<'int main(void) { free(malloc(1)); puts("ran"); }'
        ASAN_OPTIONS=detect_leaks=0 run -0 heap ./program
        matches '^ran'
        matches "sin_revisar=.*sin ${flag%=*}" "$(record revisión)"
        same "$(record errores)" ""
        has 'conclusión="aviso"'
    done
}

@test "heap: a failure of Valgrind's own gives no verdict" {
    build <<<'int main(void) { malloc(9); }'
    run prlimit --as=$((60 << 20)) "$ROOT/scripts/memoria.sh" --heap ./program
    has falló_valgrind= "$(record revisión)"
    lacks 'conclusión="problema"'
    [[ $(uname -m) == x86_64 ]] || return 0
    build <<<'int main(void) { malloc(9); __asm__("vpxord %zmm0, %zmm0, %zmm0"); }'
    run -132 heap ./program
    has falló_valgrind= "$(record revisión)"
    lacks 'veredicto="fuga"'
    lacks 'conclusión="problema"'
}

@test "heap: without Valgrind, or without the program, it refuses before running anything" {
    PATH=$(path_without valgrind) run -2 heap touch ran
    has "apt install valgrind"
    [[ ! -e ran ]]
    need valgrind
    run -127 heap ./absent
}

# bats test_tags=slow
@test "heap: a smashed stack is no recursion, has no made-up frames, and is sent to ASan" {
    need valgrind
    cat >smash.c <<'END'
#include <string.h>
static void fill(void *with) { void *volatile slots[2]; for (volatile int i = 0; i < 6; i++) ((void *volatile *)slots)[i] = with; }
int main(int argc, char **argv) { fill(argc > 1 ? (void *)argv : (void *)0x4141414141414141); }
END
    cc -gdwarf-4 -fno-stack-protector -w smash.c -o smash
    for to_the_stack in "" yes; do
        run -139 "$ROOT/scripts/memoria.sh" --heap ./smash $to_the_stack
        matches 'hallazgo 1: tipo="error"; nivel="problema".*qué="salto"'
        lacks memcheck-
        has -fsanitize=address
    done
}

@test "heap: a source in a folder such as «copy (1)» keeps its function and its line" {
    mkdir 'copy (1)' && cd 'copy (1)'
    build <<<'int main(void) { return *(int *)0; }'
    fails - nulo 1
    matches 'hallazgo 1: .*función="main"'
    has 'fuente="int main' "$(record marcos)"
}
