// Swaps two steady buffers of 64 MB.
#include <stdio.h>
#include <stdlib.h>

enum { CELLS = 8000000 };

int main(void)
{
    double *now = calloc(CELLS, sizeof *now), *next = calloc(CELLS, sizeof *next);
    now[CELLS / 2] = 1000;
    for (int step = 0; step < 80; step++) {
        for (int i = 1; i < CELLS - 1; i++)
            next[i] = (now[i - 1] + now[i] + now[i + 1]) / 3;
        double *old = now;
        now = next;
        next = old;
    }
    printf("%f\n", now[CELLS / 2]);
    free(now);
    free(next);
}
