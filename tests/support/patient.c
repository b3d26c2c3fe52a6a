/* A program with one known memory problem, or with none: patient AILMENT [forever]. */
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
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
    if (has("leak-surges")) {
        size_t bytes = request == REQUESTS - 1 ? 2UL * TABLE : BLOCK;
        fill(malloc(bytes), bytes);
    }
    if (has("leak-stops") && request < REQUESTS * 5 / 8)
        fill(malloc(BLOCK), BLOCK); /* lost for a while */
    if (has("cache") && request < REQUESTS * 5 / 8)
        kept[request] = fill(malloc(BLOCK), BLOCK); /* the same calls, but nothing is lost */
    if (has("buffers") && request % 8 == 0) { /* glibc keeps the usual ones, and maps the largest */
        size_t bytes = (request % 16 ? 10UL : 14UL) * MIB;
        if (request == REQUESTS / 2)
            bytes += 4UL * MIB;
        free(kept[0]);
        kept[0] = fill(malloc(bytes), bytes);
    }
    if (has("hoard") || has("ring")) {
        int slot = has("ring") ? request % 32 : request % REQUESTS;
        free(kept[slot]);
        kept[slot] = fill(malloc(BLOCK), BLOCK);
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

static void make_holes(size_t bytes, useconds_t pause)
{
    enum { PIECES = 2560 };
    static void *pieces[PIECES];
    for (int i = 0; i < PIECES; i++)
        pieces[i] = fill(malloc(bytes), bytes);
    usleep(pause);
    for (int i = 0; i < PIECES; i++)
        if (i % 32 != 31)
            free(pieces[i]);
}

static void prepare(void)
{
    enum { HUGE = 2 * MIB };
    if (has("holes"))
        make_holes(8UL * KIB, 0);
    if (has("late-holes"))
        make_holes(64UL * KIB, 150000);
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

static int load(void)
{
    for (int i = 0; i < REQUESTS; i++) {
        if (read(STDIN_FILENO, kept[i] = malloc(2L * BLOCK), 2L * BLOCK) <= 0)
            return 1;
        usleep(1000);
    }
    for (int i = 0; i < REQUESTS; i++)
        free(kept[i]);
    return 0;
}

/* Each buffer is too large for the holes that the others left. */
static int small_holes(void)
{
    for (int i = 0; i < REQUESTS; i++) {
        size_t bytes = 16UL * KIB + 32 * (size_t)i;
        kept[i] = fill(malloc(bytes), bytes);
        if (i > 0)
            kept[i - 1] = realloc(kept[i - 1], 64);
        usleep(5000);
    }
    return 0;
}

/* A brief job that keeps a few notes as it answers, far smaller than its table, and frees them. */
static int notes(void)
{
    kept[0] = malloc(2L * TABLE);
    for (int i = 1; i <= 40; i++) {
        kept[i] = malloc(BLOCK);
        fputs("answered\n", stderr);
        usleep(2000);
    }
    for (int i = 0; i <= 40; i++)
        free(kept[i]);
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

static void compute_until(clock_t ms)
{
    while (clock() < ms * (CLOCKS_PER_SEC / 1000))
        continue;
}

static pid_t start_rival(void)
{
    pid_t pid = fork();
    if (pid == -1)
        exit(1);
    if (pid == 0) {
        compute_until(1000);
        _exit(0);
    }
    return pid;
}

/* Leaks as it computes. Near the end, five others take its core. */
static int crowded(void)
{
    pid_t rivals[5];
    cpu_set_t core = {0};
    CPU_SET((size_t)sched_getcpu(), &core);
    sched_setaffinity(0, sizeof core, &core);
    for (int request = 0; request < REQUESTS; request++) {
        for (int i = 0; request == REQUESTS * 15 / 16 && i < 5; i++)
            rivals[i] = start_rival();
        fill(malloc(BLOCK), BLOCK);
        compute_until(4L * request);
    }
    for (int i = 0; i < 5; i++)
        kill(rivals[i], SIGKILL);
    return 0;
}

int main(int argc, char **argv)
{
    ailment = argv[1];
    if (has("load"))
        return load();
    if (has("small-holes"))
        return small_holes();
    if (has("notes"))
        return notes();
    if (has("pool"))
        return pool();
    if (has("crowded"))
        return crowded();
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
    for (int i = 0; (has("hoard") || has("ring")) && i < REQUESTS; i++)
        free(kept[i]);
    free(table);
    if (has("holes")) /* an exit that samples catch halfway */
        usleep(100000);
}
