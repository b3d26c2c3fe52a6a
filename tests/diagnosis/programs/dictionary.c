// Loads its entries for most of a second, and then serves queries.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ENTRIES = 60000 };

static char *entries[ENTRIES];

static void load(void)
{
    for (int i = 0; i < ENTRIES; i++) {
        entries[i] = calloc(1, 400);
        sprintf(entries[i], "definition %d", i);
        if (i % 100 == 0)
            usleep(1000);
    }
}

int main(void)
{
    load();
    for (;;) {
        char *answer = strdup(entries[rand() % ENTRIES]);
        puts(answer);
        free(answer);
        usleep(500);
    }
}
