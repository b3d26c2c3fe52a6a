# shellcheck shell=bash disable=SC2154 # bats sets $output

# verdict STATUS retoNN [CC_FLAG...]: judges trabajo/retoNN. It skips the environment's probes, which
# cost as much as the judge, so no row is omitted.
verdict() {
    local program=("trabajo/$2"/*)
    if [[ ${program[0]} == *.c ]]; then
        "${CC:-cc}" -O2 -g -gdwarf-4 -o program "${program[0]}" "${@:3}"
        program=(program)
    fi
    "$ROOT/$2/juez" "${program[0]}" --semilla 1 >saved
    run "-$1" "$ROOT/scripts/comprobar.sh" "$2" saved
}

# fails_only ROW...: those rows, and no other, got MAL.
fails_only() { same "$(sed -nE 's/^MAL +([^=]*) = .*/\1/p' <<<"$output")" "$(printf '%s\n' "$@")"; }

# recorded retoNN SAMPLE: a C program that reads its input, and prints the right answer to the sample's.
recorded() {
    "$ROOT/$1/juez" --ejemplos samples
    cc -o solved "$ROOT/expected/soluciones/$1"/*.c
    ./solved <"samples/$2" >answer
    mkdir -p "trabajo/$1"
    printf '#include <stdlib.h>\nint main(void) { return system("cat >/dev/null; cat %s"); }\n' "'$PWD/answer'" >"trabajo/$1/main.c"
}

# A sed script that gives a C program a malloc of its own, which Valgrind does not know.
# shellcheck disable=SC2034
OWN_MALLOC='/^#include <string.h>/a\
#include <sys/mman.h>\
static void *carve(size_t n) {\
    static char *next;\
    if (!next) next = mmap(0, 1 << 26, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);\
    return (next += (n + 8) \& ~7UL) - ((n + 8) \& ~7UL);\
}\
#define malloc(n) carve(n)\
#define strndup(text, n) memcpy(carve(n), text, n)\
#define free(block) (void)(block)'

# A sed script that gives a C program recycle(): called before each read, it passes the work to a new child every 200 calls.
# shellcheck disable=SC2034
RECYCLED='1i #define _GNU_SOURCE 1
/^#include <string.h>/a\
#include <sys/mman.h>\
#include <sys/wait.h>\
#include <unistd.h>\
static struct { ssize_t at, n; char bytes[65536]; } *unread;\
static ssize_t next_byte(void *cookie, char *to, size_t size) {\
    if (unread->at == unread->n) unread->at = 0, unread->n = read(0, unread->bytes, sizeof unread->bytes);\
    return unread->n > 0 ? *to = unread->bytes[unread->at++], 1 : 0;\
}\
static void recycle(void) {\
    static int calls, status;\
    if (++calls > 200) exit(9);\
    if (calls == 1) unread = mmap(0, sizeof *unread, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);\
    if (calls == 1) stdin = fopencookie(0, "r", (cookie_io_functions_t){next_byte});\
    while (calls == 1 && fork() && wait(&status)) if (status != 9 << 8) exit(status != 0);\
}'
