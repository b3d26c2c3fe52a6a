/* Processes in awkward states, for the readers. Prints one PID or TID when it is ready. */
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static char held[8 << 20];

static _Noreturn void ready(pid_t id)
{
    printf("%d\n", id);
    fflush(stdout);
    for (;;)
        pause();
}

static void *hold(void *unused)
{
    (void)unused;
    memset(held, 1, sizeof held);
    ready(gettid());
}

static pid_t spawn(void)
{
    pid_t pid = fork();
    if (pid == -1)
        exit(1);
    if (pid == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    return pid;
}

static int borrow(void *unused)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    hold(unused);
    return 0;
}

int main(int argc, char **argv)
{
    const char *mode = argv[1];
    long count = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    pthread_t thread;
    if (strcmp(mode, "zombie") == 0) {
        pid_t child = spawn();
        if (child == 0)
            _exit(0);
        waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOWAIT);
        ready(child);
    } else if (strcmp(mode, "private") == 0) {
        prctl(PR_SET_DUMPABLE, 0);
    } else if (strcmp(mode, "swapped") == 0) {
        char *region =
            mmap(NULL, sizeof held, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        madvise(region, sizeof held, MADV_NOHUGEPAGE);
        madvise(memset(region, 1, sizeof held), sizeof held, MADV_PAGEOUT);
    } else if (strcmp(mode, "vfork") == 0 || strcmp(mode, "clone") == 0) {
        static _Alignas(16) char stack[1 << 16];
        int wait = mode[0] == 'v' ? CLONE_VFORK : 0;
        clone(borrow, stack + sizeof stack, CLONE_VM | SIGCHLD | wait, NULL);
        pause();
    } else if (strcmp(mode, "zero") == 0) {
        int zero = open("/dev/zero", O_RDWR);
        memset(mmap(NULL, sizeof held, PROT_READ | PROT_WRITE, MAP_PRIVATE, zero, 0), 1,
               sizeof held);
    } else if (strcmp(mode, "name") == 0) {
        prctl(PR_SET_NAME, argv[2]);
    } else if (strcmp(mode, "chain") == 0) {
        while (count-- > 0)
            if (spawn())
                pause();
    } else if (strcmp(mode, "sleepers") == 0) {
        while (count-- > 0)
            if (spawn() == 0)
                execlp("sleep", "sleep", "600", NULL);
    } else {
        pthread_create(&thread, NULL, hold, NULL);
        if (strcmp(mode, "leaderless") == 0)
            pthread_exit(NULL);
        pause();
    }
    ready(getpid());
}
