// A ring of recent events takes half of the run to fill.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SLOTS = 1300 };

static char *ring[SLOTS];

static void remember(unsigned number)
{
    size_t size = 4000 + (size_t)rand() % 8000;
    free(ring[number % SLOTS]);
    ring[number % SLOTS] = memset(malloc(size), 'e', size);
}

int main(void)
{
    for (unsigned number = 0;; number++) {
        remember(number);
        usleep(1000);
    }
}
