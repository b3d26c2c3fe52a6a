// One table of counters, allocated once, becomes resident as its pages are first hit.
#include <stdlib.h>
#include <unistd.h>

enum { COUNTERS = 4 << 20 };

static void hit(long *counters)
{
    counters[rand() % COUNTERS]++;
}

int main(void)
{
    long *counters = calloc(COUNTERS, sizeof *counters);
    for (;;) {
        for (int i = 0; i < 20; i++)
            hit(counters);
        usleep(1000);
    }
}
