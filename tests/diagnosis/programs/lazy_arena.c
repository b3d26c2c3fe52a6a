// Gives back most of its arena with MADV_FREE, and RSS goes on counting it.
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIZE = 96 << 20, KEPT = 4 << 20 };

int main(void)
{
    char *arena = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (arena == MAP_FAILED)
        return 1;
    memset(arena, 1, SIZE);
    madvise(arena + KEPT, SIZE - KEPT, MADV_FREE);
    for (int round = 0; round < 120; round++) {
        memset(arena, round, KEPT);
        usleep(10000);
    }
    munmap(arena, SIZE);
}
