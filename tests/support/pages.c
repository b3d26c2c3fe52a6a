/* Usage: pages MODE MIB. Maps a region, prints its address when it is ready, and waits. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const char *mode = argv[1];
    size_t page = (size_t)getpagesize(), bytes = strtoul(argv[2], NULL, 10) << 20;
    char *region = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (region == MAP_FAILED)
        return 1;
    madvise(region, bytes, MADV_DONTDUMP); /* so that it merges with no neighbour */
    madvise(region, bytes, strcmp(mode, "huge") == 0 ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    if (strcmp(mode, "reserved") != 0 && mprotect(region, bytes, PROT_READ | PROT_WRITE) == -1)
        return 1;

    if (strcmp(mode, "sparse") == 0) {
        region[bytes / 2] = region[bytes - 1] = 1;
        (void)((volatile char *)region)[bytes / 4];
    } else if (strcmp(mode, "thirds") == 0) { /* written, only read, untouched, written… */
        for (size_t i = 0; i < bytes / page; i++)
            if (i % 3 == 0)
                region[i * page] = 1;
            else if (i % 3 == 1)
                (void)((volatile char *)region)[i * page];
    } else if (strcmp(mode, "reserved") != 0) {
        memset(region, 1, bytes);
    }
    if (strcmp(mode, "forked") == 0 && fork() == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    } else {
        printf("%p\n", (void *)region);
        fflush(stdout);
    }
    for (;;)
        pause();
}
