// A sparse index asks for huge pages, so 64 keys make 128 MiB resident.
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIZE = 128 << 20, STRIDE = 2 << 20 };

int main(void)
{
    char *index = aligned_alloc(STRIDE, SIZE);
    if (!index || madvise(index, SIZE, MADV_HUGEPAGE) < 0)
        return 1;
    for (int key = 0; key < SIZE; key += STRIDE)
        index[key] = 1;
    for (int query = 0; query < 1000; query++) {
        printf("%d\n", index[query % 64 * STRIDE]);
        usleep(1000);
    }
    free(index);
}
