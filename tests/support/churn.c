/*
 * churn MIB ROUNDS: holds that much, then maps, touches and unmaps a little, over and over. That is
 * the work which a reader of smaps holds up. Prints the seconds that it all took.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void *touch(size_t bytes)
{
    void *region = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (region == MAP_FAILED)
        exit(1);
    madvise(region, bytes, MADV_NOHUGEPAGE); /* small pages are the costly ones to walk */
    return memset(region, 1, bytes);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    double start = now();
    size_t held = strtoul(argv[1], NULL, 10) << 20, small = 1 << 18;
    void *region = touch(held);
    for (long round = strtol(argv[2], NULL, 10); round > 0; round--)
        munmap(touch(small), small);
    munmap(region, held);
    printf("%.4f\n", now() - start);
}
