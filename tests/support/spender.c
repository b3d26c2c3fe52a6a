/* Asks for memory in known amounts, in the way that its argument names. */
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define OWNER __attribute__((noinline)) static void
#define TIMES(n) for (long turn = 0; turn < (n); turn++)
#define KEEP(block) (kept = (block))

#define MIB (1024L * 1024)
static void *volatile kept;

#ifdef PLUGIN
void PLUGIN(void);
void PLUGIN(void)
{
    KEEP(malloc(3 * MIB));
}

void release(void *block);
void release(void *block)
{
    free(block);
}
#endif

static void must(int holds)
{
    if (!holds)
        abort();
}

static void *xmmap(size_t bytes, int access)
{
    return mmap(NULL, bytes, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

__attribute__((noinline)) static void *xmalloc(size_t bytes)
{
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): one test asks for 0 bytes. */
    void *block = malloc(bytes);
    must(block != NULL);
    return block;
}

/* Twins, with one wrapper and the same height on the stack. */
OWNER lose(size_t bytes)
{
    KEEP(xmalloc(bytes));
}

OWNER borrow(size_t bytes)
{
    KEEP(xmalloc(bytes));
    free(kept);
}

OWNER family(void)
{
    void *block;
    KEEP(calloc(MIB, 1));
    KEEP(aligned_alloc(4096, MIB));
    KEEP(memalign(64, MIB));
    KEEP(valloc(MIB));
    KEEP(reallocarray(NULL, MIB, 1));
    must(posix_memalign(&block, 64, MIB) == 0);
    KEEP(block);
}

OWNER grow(void)
{
    KEEP(NULL);
    for (size_t bytes = 1024; bytes <= 5 * MIB; bytes += 1024)
        KEEP(realloc(kept, bytes));
}

OWNER spike(void)
{
    KEEP(malloc(100 * MIB));
    free(kept);
    KEEP(NULL);
}

OWNER copy(void)
{
    TIMES(8 * MIB / 32)
    KEEP(strdup("thirty-one letters and one zero"));
}

static void leave_the_exact_phase(void)
{
    TIMES(3000000)
    borrow(1000);
}

static void few(void)
{
    lose(0);
    TIMES(4000)
    {
        borrow(100);
        lose(3);
    }
}

/* One block in 200 is lost. */
static void modest(void)
{
    TIMES(100000)
    turn % 200 ? borrow(64) : lose(64);
}

static void blocks(void)
{
    leave_the_exact_phase();
    family();
    spike();
    grow();
    copy();
    TIMES(8 * MIB / 64)
    {
        borrow(448); /* a period that divides the sampling interval */
        lose(64);
    }
}

OWNER carve(void)
{
    char *region = xmmap(16 * MIB, PROT_READ);
    munmap(region, MIB);
    munmap(region + 4 * MIB, 2 * MIB);
    munmap(region + 15 * MIB, MIB);
    KEEP(
        mmap(region + 8 * MIB, 3 * MIB, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0));
}

OWNER stretch(void)
{
    KEEP(mremap(xmmap(MIB, PROT_READ), MIB, 7 * MIB, MREMAP_MAYMOVE));
}

OWNER reserve(void)
{
    KEEP(xmmap(64 * MIB, PROT_NONE));
}

OWNER pages(void)
{
    TIMES(8 * MIB / getpagesize())
    KEEP(xmmap(1, PROT_READ));
}

static void maps(void)
{
    carve();
    stretch();
    reserve();
    pages();
}

static void *lose_a_little(void *unused)
{
    lose(16 * 1024);
    return unused;
}

/* No thread asks for as much as one sampling interval. */
static void threads(void)
{
    leave_the_exact_phase();
    TIMES(512)
    {
        pthread_t thread;
        must(pthread_create(&thread, NULL, lose_a_little, NULL) == 0);
        pthread_join(thread, NULL);
    }
}

static void *detach_self(void *unused)
{
    pthread_detach(pthread_self());
    return unused;
}

OWNER forget_thread(void)
{
    pthread_t thread;
    must(pthread_create(&thread, NULL, lose_a_little, NULL) == 0);
}

OWNER tend_threads(void)
{
    pthread_t thread;
    pthread_attr_t detached;
    pthread_attr_init(&detached);
    pthread_attr_setdetachstate(&detached, PTHREAD_CREATE_DETACHED);
    must(pthread_create(&thread, &detached, lose_a_little, NULL) == 0);
    must(pthread_create(&thread, NULL, detach_self, NULL) == 0);
    must(pthread_create(&thread, NULL, lose_a_little, NULL) == 0 && pthread_detach(thread) == 0);
    must(pthread_create(&thread, NULL, lose_a_little, NULL) == 0);
    must(pthread_join(thread, NULL) == 0);
    must(pthread_create(&thread, NULL, lose_a_little, NULL) == 0);
    while (pthread_tryjoin_np(thread, NULL) != 0)
        sched_yield();
}

static void joins(void)
{
    TIMES(20)
    {
        forget_thread();
        tend_threads();
    }
}

static void *wait_for_ever(void *unused)
{
    pause();
    return unused;
}

static void leftovers(void)
{
    TIMES(3)
    {
        pid_t child = fork();
        if (child == 0)
            _exit(0);
        waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOWAIT);
    }
    KEEP(fopen("/dev/null", "r"));
    KEEP(opendir("."));
    TIMES(300)
    must(open("/dev/null", O_RDONLY) != -1);
    pthread_create(&(pthread_t){0}, NULL, wait_for_ever, NULL);
}

/* It has 2 KiB of its stack left, or little more. */
static void *lose_on_a_full_stack(void *unused)
{
    pthread_attr_t attributes;
    void *bottom;
    size_t size;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &bottom, &size);
    borrow(1000); /* the thread has its arena before there is no room to make one */
    volatile char filler[(char *)&size - (char *)bottom - 2048];
    filler[0] = 1;
    lose(1000 * (size_t)filler[0]);
    return unused;
}

static void cramped(void)
{
    pthread_t thread;
    must(pthread_create(&thread, NULL, lose_on_a_full_stack, NULL) == 0);
    pthread_join(thread, NULL);
}

OWNER fill(size_t bytes)
{
    long taken = 0;
    while (KEEP(malloc(bytes)))
        taken += (long)bytes;
    dprintf(STDOUT_FILENO, "%ld\n", taken / MIB);
}

OWNER try_to_map(int access, int mode)
{
    KEEP(mmap(NULL, 1024 * MIB, access, MAP_PRIVATE | MAP_ANONYMOUS | mode, -1, 0));
}

/* Run it under ulimit -v. */
static void refused(void)
{
    try_to_map(PROT_NONE, 0);
    try_to_map(PROT_READ, MAP_HUGETLB);
    try_to_map(PROT_READ, 0);
    fill(1000);
}

/* The plugin's free is libc's, and not the probe's. */
static void deepbind(void)
{
#ifdef RTLD_DEEPBIND
    void *plugin = dlopen("./one.so", RTLD_NOW | RTLD_DEEPBIND);
    void (*release)(void *) = (void (*)(void *))dlsym(plugin, "release");
    TIMES(1000)
    release(xmalloc(100));
#endif
}

struct node {
    struct node *child[2];
    long key;
};

__attribute__((noinline)) static struct node *insert(struct node *tree, long key)
{
    if (!tree) {
        tree = calloc(1, sizeof *tree);
        tree->key = key;
    } else if (key < tree->key) {
        tree->child[0] = insert(tree->child[0], key);
    } else {
        tree->child[1] = insert(tree->child[1], key);
        KEEP(tree);
    }
    return tree;
}

OWNER plant(long nodes, long stride)
{
    struct node *tree = NULL;
    TIMES(nodes)
    tree = insert(tree, turn * stride % 10007);
    KEEP(tree);
}

OWNER bushy(void)
{
    plant(4000, 6151);
    KEEP(NULL);
}

OWNER lanky(void)
{
    plant(3000, 1);
    KEEP(NULL);
}

OWNER lanky_too(void)
{
    plant(1000, 1);
    KEEP(NULL);
}

static void trees(void)
{
    bushy();
    lanky();
    lanky_too();
}

static void lineage(void)
{
    lose(MIB);
    if (fork() == 0) {
        free(kept);
        for (int fd = 3; fd < 1024; fd++)
            close(fd);
        lose(2 * MIB);
        execl("/proc/self/exe", "spender", "killed", NULL);
    }
    wait(NULL);
    if (syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) == 0) { /* no fork handler runs */
        lose(8 * MIB);
        _exit(0);
    }
    wait(NULL);
}

static void killed(void)
{
    lose(4 * MIB);
    raise(SIGKILL);
}

/* The second takes the addresses that the first left. */
static void plugins(void)
{
    static const char *const NAMES[][2] = {{"./one.so", "first"}, {"./two.so", "second"}};
    TIMES(2)
    {
        void *plugin = dlopen(NAMES[turn][0], RTLD_NOW);
        ((void (*)(void))dlsym(plugin, NAMES[turn][1]))();
        dlclose(plugin);
    }
}

static void on_tick(int number)
{
    (void)number;
    int error = errno;
    munmap(xmmap(MIB, PROT_READ), MIB);
    errno = error;
}

static void *churn(void *loads)
{
    for (unsigned seed = 1;;) {
        size_t bytes = 1 + (size_t)rand_r(&seed) % 100000;
        char *block = memset(xmalloc(bytes), 7, 1);
        block = realloc(block, 2 * bytes);
        must(*block == 7);
        free(block);
        if (loads)
            dlclose(dlopen("./one.so", RTLD_NOW));
    }
    return NULL;
}

/* Forks while threads allocate, load libraries and are interrupted by a handler that maps. */
static void storm(void)
{
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
#ifdef DLFO_STRUCT_HAS_EH_DBASE /* before glibc 2.35 the unwinder takes a lock, which a handler    \
                                   must not */
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
#endif
    TIMES(3)
    pthread_create(&(pthread_t){0}, NULL, churn, turn ? NULL : "loads");
    TIMES(100)
    {
        int status;
        if (fork() == 0) {
            lose(MIB);
            _exit(7);
        }
        must(wait(&status) > 0 && WEXITSTATUS(status) == 7);
    }
    _exit(0);
}

/* Each level calls the next from one of two places, so that every path is another stack. */
#define LEVEL(name, next)                                                                          \
    OWNER name(long path)                                                                          \
    {                                                                                              \
        if (path & 1)                                                                              \
            next(path >> 1), KEEP(NULL);                                                           \
        else                                                                                       \
            next(path >> 1), KEEP(NULL), KEEP(NULL);                                               \
    }
#define FOUR_LEVELS(name, next)                                                                    \
    LEVEL(name##3, next) LEVEL(name##2, name##3) LEVEL(name##1, name##2) LEVEL(name, name##1)

OWNER leaf(long path)
{
    KEEP(malloc(32 * 1024L + (size_t)path));
}

FOUR_LEVELS(twig, leaf)
FOUR_LEVELS(branch, twig)
FOUR_LEVELS(limb, branch)
FOUR_LEVELS(trunk, limb)

/* More stacks, blocks and mappings than any table holds, and then one more owner. */
static void flood(void)
{
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); /* one huge page more or less would decide the test */
    TIMES(50000)
    trunk(turn);
    TIMES(30000)
    KEEP(xmmap(64 * 1024, PROT_READ));
    lose(64 * MIB);
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; status && fgets(line, sizeof line, status);)
        if (strncmp(line, "RssAnon", 7) == 0 || strncmp(line, "RssShmem", 8) == 0)
            fputs(line, stdout);
    exit(0);
}

/* What a program can tell: errno, failures, and where malloc puts its blocks. */
static void observe(void)
{
    volatile size_t huge = SIZE_MAX;
    uintptr_t first = (uintptr_t)KEEP(malloc(1));
    errno = EDOM;
    TIMES(1000)
    KEEP(malloc(1000));
    printf("%d %zu %zu\n", errno, (uintptr_t)kept - first, mallinfo2().uordblks);
    printf("%p %p %p ", malloc(huge), calloc(huge, 2), xmmap(huge, PROT_READ));
    printf("%d %d\n", errno, dup(0));
}

/* A reader that caught it between the old block and the new would see it shrink. */
static void resize(void)
{
    volatile size_t huge = SIZE_MAX / 2;
    KEEP(NULL);
    TIMES(500000)
    KEEP(realloc(kept, MIB + (size_t)turn));
    must(realloc(kept, huge) == NULL);
}

int main(int argc, char **argv)
{
#define WAY(name)                                                                                  \
    {                                                                                              \
#name, name                                                                                \
    }
    static const struct {
        const char *name;
        void (*run)(void);
    } WAYS[] = {WAY(few),   WAY(modest),    WAY(blocks),  WAY(maps),    WAY(threads),
                WAY(joins), WAY(leftovers), WAY(cramped), WAY(refused), WAY(deepbind),
                WAY(trees), WAY(lineage),   WAY(killed),  WAY(plugins), WAY(storm),
                WAY(flood), WAY(observe),   WAY(resize)};
    for (size_t i = 0; argc > 1 && i < sizeof WAYS / sizeof *WAYS; i++)
        if (strcmp(argv[1], WAYS[i].name) == 0)
            WAYS[i].run();
    return 0;
}
