// Each of 60 readers pays for its own page tables over the same 96 MiB.
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIZE = 96 << 20, READERS = 60 };

static int scan(const char *pool)
{
    int sum = 0;
    for (int i = 0; i < SIZE; i += 32768)
        sum += pool[i];
    return sum;
}

int main(void)
{
    char *pool = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (pool == MAP_FAILED)
        return 1;
    memset(pool, 1, SIZE);
    for (int i = 0; i < READERS; i++) {
        if (fork() == 0) {
            int sum = scan(pool);
            usleep(1500000);
            _exit(sum == 0);
        }
    }
    while (wait(NULL) > 0)
        continue;
    munmap(pool, SIZE);
}
