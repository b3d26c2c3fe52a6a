// Maps a stack for each task, and never unmaps it.
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIZE = 128 * 1024, FLAGS = MAP_PRIVATE | MAP_ANONYMOUS };

static char *new_stack(void)
{
    char *stack = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, FLAGS, -1, 0);
    if (stack == MAP_FAILED)
        exit(1);
    return stack;
}

int main(void)
{
    for (int task = 0; task < 400; task++) {
        char *stack = new_stack();
        memset(stack + SIZE / 2, task, SIZE / 2);
        usleep(3000);
    }
}
