/* Takes 32 MiB in each way that its arguments name, and stays long enough to be sampled. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIZE = 32 << 20, PIECE = 32 << 10 };
static char global[SIZE];
static void *volatile kept, *volatile pieces[SIZE / PIECE];

static void *map(int flags)
{
    return mmap(NULL, SIZE, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS, -1, 0);
}

/* The last piece pins the others, and the big block fits in none of their holes. */
static void fragment(void)
{
    for (int i = 0; i < SIZE / PIECE; i++)
        pieces[i] = memset(malloc(PIECE), 1, PIECE);
    for (int i = 0; i < SIZE / PIECE; i++)
        if (i % 64 != 63)
            free(pieces[i]);
    kept = memset(malloc(SIZE), 1, SIZE);
}

static void *idle(void *unused)
{
    return unused;
}

static void run_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, idle, NULL);
    pthread_join(thread, NULL);
}

static void take(const char *way)
{
    if (strcmp(way, "malloc") == 0)
        kept = memset(malloc(SIZE), 1, SIZE);
    if (strcmp(way, "untouched") == 0)
        kept = memset(malloc(8 * (size_t)SIZE), 1, SIZE);
    if (strcmp(way, "mmap") == 0)
        memset(map(MAP_PRIVATE), 1, SIZE);
    if (strcmp(way, "reserve") == 0)
        for (int i = 0; i < 8; i++)
            kept = map(MAP_PRIVATE);
    if (strcmp(way, "shared") == 0)
        memset(map(MAP_SHARED), 1, SIZE);
    if (strcmp(way, "global") == 0)
        memset(global, 1, SIZE);
    if (strcmp(way, "fragment") == 0)
        fragment();
    if (strcmp(way, "thread") == 0)
        run_thread();
    if (strcmp(way, "tiny") == 0)
        for (int i = 0; i < 200000; i++)
            kept = malloc(16);
    if (strcmp(way, "leak") == 0)
        for (int i = 0; i < 3; i++)
            kept = malloc(1000);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        take(argv[i]);
    const char *preload = getenv("LD_PRELOAD");
    if (!preload || !strstr(preload, "vgpreload"))
        usleep(500000);
}
