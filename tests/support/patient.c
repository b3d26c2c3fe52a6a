/* A program with one known memory problem, or with none: patient AILMENT [forever]. */
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KIB = 1 << 10, MIB = 1 << 20, REQUESTS = 160, BLOCK = 48 * KIB, TABLE = 16 * MIB };

static const char *ailment;
static void *volatile escaped, *volatile kept[REQUESTS];

static bool has(const char *name)
{
    return strcmp(ailment, name) == 0;
}

static char *fill(void *block, size_t bytes)
{
    return escaped = memset(block, 1, bytes);
}

static char *map(size_t bytes, int flags)
{
    return mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

static void *finish(void *unused)
{
    return unused;
}

static void serve(int request, char *table)
{
    static int log;
    pthread_t thread;
    if (has("leak") || has("child"))
        fill(malloc(BLOCK), BLOCK); /* the leak */
    if (has("ring")) {
        free(kept[request % 32]);
        kept[request % 32] = fill(malloc(BLOCK), BLOCK);
    }
    if (has("mmap"))
        fill(map(BLOCK, MAP_PRIVATE), BLOCK);
    if (has("threads"))
        pthread_create(&thread, NULL, finish, NULL);
    if (has("descriptors"))
        dup(STDERR_FILENO);
    if (has("folders"))
        escaped = opendir("/"); /* never closed */
    if (has("memfd") && write(log ? log : (log = memfd_create("log", 0)), table, BLOCK) != BLOCK)
        exit(1);
    if (has("copies"))
        fill(table + (size_t)request * (TABLE / REQUESTS), TABLE / REQUESTS);
    if (has("spike") && request == REQUESTS / 2)
        free(fill(malloc(2L * TABLE), 2L * TABLE)); /* the spike */
    usleep(5000);
}

static void make_holes(size_t bytes)
{
    enum { PIECES = 2560 };
    static void *pieces[PIECES];
    for (int i = 0; i < PIECES; i++)
        pieces[i] = fill(malloc(bytes), bytes);
    for (int i = 0; i < PIECES; i++)
        if (i % 32 != 31)
            free(pieces[i]);
}

static void prepare(void)
{
    enum { HUGE = 2 * MIB };
    if (has("holes"))
        make_holes(8UL * KIB);
    if (has("lazy"))
        madvise(fill(map(TABLE, MAP_PRIVATE), TABLE), TABLE, MADV_FREE);
    if (has("huge") || has("dense")) {
        char *region = aligned_alloc(HUGE, 2L * TABLE);
        madvise(region, 2L * TABLE, MADV_HUGEPAGE);
        for (long i = 0; i < 2L * TABLE; i += HUGE)
            fill(region + i, has("dense") ? HUGE : 1);
    }
    if (has("sparse")) {
        size_t page = (size_t)getpagesize(), reach = page * page / 8, tables = 6L * MIB / page;
        char *region = map(tables * reach, MAP_PRIVATE);
        madvise(region, tables * reach, MADV_NOHUGEPAGE);
        for (size_t i = 0; i < tables; i++)
            fill(region + i * reach, 1);
    }
}

/* Each buffer is too large for the holes that the others left. */
static int small_holes(void)
{
    for (int i = 0; i < REQUESTS; i++) {
        size_t bytes = 16UL * KIB + 32 * (size_t)i;
        kept[i] = fill(malloc(bytes), bytes);
        if (i > 0)
            kept[i - 1] = realloc(kept[i - 1], 64);
        usleep(has("stalled-holes") && i == REQUESTS / 2 ? 600000 : 5000);
    }
    return 0;
}

/* Starts idle workers, one after another, until it ends. */
static int pool(void)
{
    int alive[2];
    if (pipe(alive) == -1)
        return 1;
    for (int i = 0; i < 24; i++) {
        if (fork() == 0) {
            close(alive[1]);
            _exit((int)read(alive[0], &i, 1));
        }
        usleep(40000);
    }
    return 0;
}

int main(int argc, char **argv)
{
    ailment = argv[1];
    if (has("small-holes") || has("stalled-holes"))
        return small_holes();
    if (has("pool"))
        return pool();
    char *table = fill(malloc(TABLE), TABLE);
    prepare();
    int working[2]; /* reads as ended once nobody holds its write end */
    if (pipe(working) == -1)
        return 1;
    bool forks = has("child") || has("copies") || has("prefork"), works = !forks;
    for (int i = 0; forks && !works && i < 3; i++) {
        works = fork() == 0;
        usleep(has("prefork") ? 200000 : 0);
    }
    for (int request = 0; works && (request < REQUESTS || argc > 2); request++)
        serve(request, table);
    close(working[1]);
    if (has("copies") && read(working[0], table, 1) == 0)
        usleep(300000); /* all the copies coexist for the longest pause between two samples */
    while (wait(NULL) > 0)
        continue;
    for (int i = 0; has("ring") && i < REQUESTS; i++)
        free(kept[i]);
    free(table);
    if (has("holes")) /* an exit that samples catch halfway */
        usleep(100000);
}
