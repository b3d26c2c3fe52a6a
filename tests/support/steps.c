/*
 * Preloaded into the core. It counts a moment on either side of each step that makes or removes a
 * file or a process, and at moment $FIRST sends $SIGNAL to the whole group, as a terminal would.
 * With $AGAIN, it does so at every later one too. With $FULL, a file under that folder fills the
 * disk. With $ECHO, each helper is born into a TERM for its parent's group.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int inside_the_core(void)
{
    return dlsym(RTLD_DEFAULT, "shell_name") == NULL &&
           strstr(program_invocation_short_name, ".sh") != NULL;
}

/* The same ledger as trip.sh: one line a moment. */
static void moment(void)
{
    int error = errno;
    const char *ledger = getenv("MOMENTS"), *first = getenv("FIRST"), *name = getenv("SIGNAL");
    const char *again = getenv("AGAIN");
    if (!ledger || !first || !inside_the_core())
        return;
    int fd = open(ledger, O_WRONLY | O_APPEND | O_CREAT, 0600);
    long now = write(fd, "\n", 1) == 1 ? lseek(fd, 0, SEEK_CUR) : 0, due = strtol(first, NULL, 10);
    close(fd);
    if (name && (now == due || (now > due && again && *again))) {
        if (strcmp(name, "INT") == 0)
            kill(-getsid(0), SIGINT);
        else
            kill(-getsid(0), strcmp(name, "TERM") == 0 ? SIGTERM : SIGHUP);
    }
    errno = error;
}

#define AROUND(name, ...)                                                                          \
    moment();                                                                                      \
    __auto_type result = ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))(__VA_ARGS__);              \
    moment()

char *mkdtemp(char *pattern)
{
    AROUND(mkdtemp, pattern);
    return result;
}

int mkdir(const char *path, mode_t mode)
{
    AROUND(mkdir, path, mode);
    return result;
}

int rmdir(const char *path)
{
    AROUND(rmdir, path);
    return result;
}

int rename(const char *from, const char *to)
{
    AROUND(rename, from, to);
    return result;
}

int setpgid(pid_t pid, pid_t group)
{
    int (*real)(pid_t, pid_t) = dlsym(RTLD_NEXT, "setpgid");
    moment(); /* a child that is still in its parent's group */
    if (getenv("ECHO"))
        kill(0, SIGTERM);
    return real(pid, group);
}

int fflush(FILE *stream)
{
    AROUND(fflush, stream);
    return result;
}

FILE *fopen(const char *path, const char *mode)
{
    AROUND(fopen, path, mode);
    const char *full = getenv("FULL");
    if (result && full && *mode == 'w' && strncmp(path, full, strlen(full)) == 0 &&
        write(fileno(result), "half", 4) == 4)
        dup2(open("/dev/full", O_WRONLY), fileno(result));
    return result;
}
