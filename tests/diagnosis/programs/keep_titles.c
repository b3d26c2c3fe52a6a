// Frees 80 MB of articles, but the small titles between them pin the heap.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ARTICLES = 20000 };

static char *bodies[ARTICLES], *titles[ARTICLES];

int main(void)
{
    for (int i = 0; i < ARTICLES; i++) {
        bodies[i] = memset(malloc(4000), 'x', 4000);
        titles[i] = strndup(bodies[i], 20);
    }
    for (int i = 0; i < ARTICLES; i++)
        free(bodies[i]);
    for (int i = 0; i < 1400; i++) {
        puts(titles[rand() % ARTICLES]);
        usleep(1000);
    }
    for (int i = 0; i < ARTICLES; i++)
        free(titles[i]);
}
