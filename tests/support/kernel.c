/* Preloaded into a lab to stand in for another kernel. KERNEL_LACKS names what is missing. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int lacks(const char *feature)
{
    const char *missing = getenv("KERNEL_LACKS");
    return missing && strcmp(missing, feature) == 0;
}

static int refuse(int error)
{
    errno = error;
    return -1;
}

int madvise(void *start, size_t length, int advice)
{
    if (lacks("thp") && (advice == MADV_HUGEPAGE || advice == MADV_NOHUGEPAGE))
        return refuse(EINVAL);
    if (lacks("madv_free") && advice == MADV_FREE)
        return refuse(EINVAL);
    return (int)syscall(SYS_madvise, start, length, advice);
}

int mprotect(void *start, size_t length, int protection)
{
    if (lacks("mprotect"))
        return refuse(EACCES);
    return (int)syscall(SYS_mprotect, start, length, protection);
}

/* A copy of an smaps file in which Pss repeats Rss, as under gVisor. */
static int without_sharing(int fd)
{
    FILE *real = fdopen(fd, "r");
    int copy = memfd_create("smaps", 0);
    for (char line[4096]; real && fgets(line, sizeof line, real);) {
        if (strncmp(line, "Pss:", 4) != 0)
            dprintf(copy, "%s", line);
        if (strncmp(line, "Rss:", 4) == 0)
            dprintf(copy, "P%s", line + 1);
    }
    if (real)
        fclose(real);
    lseek(copy, 0, SEEK_SET);
    return copy;
}

int openat(int dir, const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    if ((lacks("rollup") && strstr(path, "smaps_rollup")) ||
        (lacks("smaps") && strstr(path, "smaps")))
        return refuse(ENOENT);
    int fd = (int)syscall(SYS_openat, dir, path, flags, mode);
    return fd != -1 && lacks("pss") && strstr(path, "smaps") ? without_sharing(fd) : fd;
}

/* Without "punctuality", time is simulated: each sleep ends 0.3 ms late, and takes no real time. */
static long long simulated_ns;

int clock_gettime(clockid_t clock, struct timespec *now)
{
    if (!lacks("punctuality"))
        return (int)syscall(SYS_clock_gettime, clock, now);
    *now = (struct timespec){simulated_ns / 1000000000, simulated_ns % 1000000000};
    return 0;
}

int ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout, const sigset_t *mask)
{
    struct timespec left = timeout ? *timeout : (struct timespec){0};
    if (!lacks("punctuality") || !timeout)
        return (int)syscall(SYS_ppoll, fds, count, timeout ? &left : NULL, mask, _NSIG / 8);
    simulated_ns += left.tv_sec * 1000000000 + left.tv_nsec + 300000;
    return 0;
}
