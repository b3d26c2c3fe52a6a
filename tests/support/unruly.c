/* cat, after the misdeed that $MISDEED names. Each of its processes adds its PID to $PIDS. */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MIB = 1024 * 1024, BLOCK = 16 * MIB };

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static bool asked(const char *misdeed)
{
    return strcmp(setting("MISDEED"), misdeed) == 0;
}

static void sign(void)
{
    int fd = open(setting("PIDS"), O_WRONLY | O_APPEND | O_CREAT, 0666);
    dprintf(fd, "%d\n", getpid());
    close(fd);
}

static void *take(void)
{
    void *block = mmap(NULL, BLOCK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memset(block, 1, BLOCK);
}

/* It leaves the session, loses its parent and ignores polite requests. */
static void leave_an_orphan(void)
{
    if (fork() != 0)
        return;
    setsid();
    signal(SIGTERM, SIG_IGN);
    if (fork() != 0)
        _exit(0);
    close(STDOUT_FILENO);
    sign();
    alarm(120);
    pause();
}

static int fill(int fd)
{
    if (posix_fallocate(fd, 0, BLOCK) != 0)
        abort();
    return fd;
}

static void *cat(void *unused)
{
    char piece[4096];
    for (ssize_t n; (n = read(STDIN_FILENO, piece, sizeof piece)) > 0;)
        if (write(STDOUT_FILENO, piece, (size_t)n) != n)
            abort();
    return unused;
}

int main(void)
{
    sign();
    if (asked("crash")) {
        leave_an_orphan();
        raise(SIGSEGV);
    }
    if (asked("give up")) {
        fputs("first\nno \033[2J luck\n", stderr);
        return 3;
    }
    if (asked("spin"))
        for (;;)
            continue;
    if (asked("babble"))
        for (const char *block = take();;)
            fwrite(block, 1, BLOCK, stdout);
    if (asked("hang")) {
        leave_an_orphan();
        pause();
    }
    for (int i = 0; asked("hoard") && i < 32; i++)
        take();
    for (int i = 0; asked("breed") && i < 7; i++) /* 128 processes */
        if (fork() == 0)
            sign();
    if (asked("breed"))
        pause();
    if (asked("spike"))
        munmap(take(), BLOCK);
    if (asked("share")) {
        take();
        leave_an_orphan();
    }
    if (asked("hide")) {
        dup2(fill(memfd_create("hidden", 0)), 20);
        close(fill(creat("left", 0600)));
        fill(creat(setting("ELSEWHERE"), 0600));
    }
    if (asked("thread")) {
        pthread_t thread;
        take();
        pthread_create(&thread, NULL, cat, NULL);
        pthread_exit(NULL);
    }
    cat(NULL);
    return 0;
}
