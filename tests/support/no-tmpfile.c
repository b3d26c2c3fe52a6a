/* Preloaded into a lab: a file system without O_TMPFILE. The labs create nothing else with open. */
#define _GNU_SOURCE 1
#undef _FORTIFY_SOURCE

#include <errno.h>
#include <fcntl.h>

int open(const char *path, int flags, ...)
{
    if ((flags & O_TMPFILE) != O_TMPFILE)
        return openat(AT_FDCWD, path, flags, 0600);
    errno = EOPNOTSUPP;
    return -1;
}
