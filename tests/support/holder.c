/*
 * Memory of a known size and kind, for the monitor: holder MODE... runs each step in turn. It waits
 * for samples and not for time, so a loaded machine changes nothing.
 */
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MIB = 1 << 20, SAMPLES = 10 };

static pid_t monitor;
static char data[4 * MIB];
static char *volatile escaped;

/* What follows the key, in the monitor's status. */
static const char *status_of(const char *key)
{
    static char line[256];
    char path[40];
    snprintf(path, sizeof path, "/proc/%d/status", monitor);
    FILE *status = fopen(path, "r");
    if (!status)
        _exit(1);
    while (fgets(line, sizeof line, status) && strncmp(line, key, strlen(key)) != 0)
        continue;
    fclose(status);
    return line + strlen(key);
}

/* The monitor sleeps once between two samples. */
static long sleeps(void)
{
    return strtol(status_of("voluntary_ctxt_switches:"), NULL, 10);
}

static int be_seen(void *unused)
{
    (void)unused;
    for (long until = sleeps() + SAMPLES; sleeps() < until;)
        usleep(2000);
    return 0;
}

static char *map(size_t bytes, int flags, int fd)
{
    char *region = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, fd, 0);
    if (region == MAP_FAILED)
        exit(1);
    return region;
}

static char *touch(size_t bytes)
{
    return escaped = memset(map(bytes, MAP_PRIVATE | MAP_ANONYMOUS, -1), 1, bytes);
}

static void kinds(void)
{
    char stack[2 * MIB];
    escaped = memset(stack, 1, sizeof stack);
    escaped = memset(data, 1, sizeof data);
    for (int i = 0; i < 6 * MIB / 1024; i++)
        escaped = memset(malloc(1024), 1, 1024);
    escaped = memset(map(8L * MIB, MAP_SHARED | MAP_ANONYMOUS, -1), 1, 8L * MIB);
    const volatile char *file = map(12L * MIB, MAP_PRIVATE, open("file", O_RDONLY));
    for (int i = 0; i < 12 * MIB; i += 1024)
        (void)file[i];
    mprotect((void *)file, 4L * MIB, PROT_READ); /* two rows in smaps */
    mprotect(map(1024L * MIB, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1), 1024L * MIB,
             PROT_NONE);
}

/* Lasts until the grandchild ends, which is then nobody's child. */
static void orphan(void)
{
    int ends[2];
    if (pipe(ends) == -1)
        exit(1);
    if (fork() == 0) {
        if (fork() != 0)
            _exit(0);
        setsid();
        return;
    }
    close(ends[1]);
    exit((int)read(ends[0], data, 1));
}

static void twin(int flags)
{
    static char stack[1 << 16];
    waitpid(clone(be_seen, stack + sizeof stack, flags | SIGCHLD, NULL), NULL, 0);
}

/* Twelve each of zombies, descriptors and System V segments, and 12 MiB in a memfd. */
static void pile_up(void)
{
    int file = memfd_create("pile", 0);
    for (int i = 0; i < 12; i++) {
        pid_t child = fork();
        if (child == 0)
            _exit(0);
        waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOWAIT);
        int segment = shmget(IPC_PRIVATE, MIB, 0600);
        escaped = shmat(segment, NULL, 0);
        shmctl(segment, IPC_RMID, NULL);
        if (write(dup(file), data, MIB) != MIB)
            exit(1);
    }
}

/* A child writes over what "touch" took. */
static void copy(void)
{
    if (fork() == 0) {
        be_seen(NULL);
        memset(escaped, 2, 32L * MIB);
        be_seen(NULL);
        _exit(be_seen(NULL));
    }
    wait(NULL);
}

static void step(const char *mode)
{
    if (strcmp(mode, "touch") == 0) {
        touch(32L * MIB);
    } else if (strcmp(mode, "free") == 0) {
        munmap(escaped, 32L * MIB);
    } else if (strcmp(mode, "hold") == 0) {
        be_seen(NULL);
    } else if (strcmp(mode, "kinds") == 0) {
        kinds();
    } else if (strcmp(mode, "pile") == 0) {
        pile_up();
    } else if (strcmp(mode, "copy") == 0) {
        copy();
    } else if (strcmp(mode, "lazy") == 0) {
        for (int i = 0; i < 32; i++)
            madvise(touch(MIB), MIB, MADV_FREE);
    } else if (strcmp(mode, "orphan") == 0) {
        orphan();
    } else if (strcmp(mode, "daemon") == 0) {
        if (daemon(1, 1) == -1)
            exit(1);
    } else if (strcmp(mode, "fork") == 0) {
        twin(0);
    } else if (strcmp(mode, "clone") == 0) {
        twin(CLONE_VM);
    } else if (strcmp(mode, "vfork") == 0) {
        twin(CLONE_VM | CLONE_VFORK);
    } else if (strcmp(mode, "blind") == 0) { /* the monitor sleeps through a whole spike */
        kill(monitor, SIGSTOP);
        while (*status_of("State:\t") != 'T')
            usleep(1000);
        munmap(touch(32L * MIB), 32L * MIB);
        kill(monitor, SIGCONT);
    } else if (strcmp(mode, "ready") == 0) {
        close(creat("ready", 0666));
        pause();
    } else {
        exit(1);
    }
}

int main(int argc, char **argv)
{
    monitor = getppid();
    for (int i = 1; i < argc; i++)
        step(argv[i]);
}
