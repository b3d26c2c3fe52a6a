// Appends every job to a file in memory, which is never truncated.
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void spool(int fd, int job)
{
    static char document[65536];
    memset(document, job, sizeof document);
    if (write(fd, document, sizeof document) < 0)
        exit(1);
}

int main(void)
{
    int fd = memfd_create("spool", 0);
    for (int job = 0;; job++) {
        spool(fd, job);
        usleep(1000);
    }
}
