// Millions of packets come and go. One in 2000 is copied, and the copy is lost.
#include <stdio.h>
#include <stdlib.h>

static char *window[4096];

static void quarantine(const char *packet)
{
    char *copy = malloc(600);
    snprintf(copy, 600, "bad packet: %.20s", packet);
    puts(copy);
}

int main(void)
{
    for (unsigned i = 0; i < 12000000; i++) {
        unsigned slot = (unsigned)rand() % 4096;
        free(window[slot]);
        window[slot] = calloc(1, 64 + (size_t)rand() % 1400);
        if (i % 2000 == 1999)
            quarantine(window[slot]);
    }
    for (int i = 0; i < 4096; i++)
        free(window[i]);
}
