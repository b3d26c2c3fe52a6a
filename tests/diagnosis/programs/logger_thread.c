// Three threads compute and clean up. The fourth loses every line that it logs.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *compute(void *unused)
{
    for (int i = 0; i < 1200; i++) {
        char *scratch = malloc(50000);
        memset(scratch, i, 50000);
        free(scratch);
        usleep(1000);
    }
    return unused;
}

static void *log_events(void *unused)
{
    for (int i = 0; i < 1200; i++) {
        char *line = calloc(1, 1024);
        sprintf(line, "event %d", i);
        puts(line);
        usleep(1000);
    }
    return unused;
}

int main(void)
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, i < 3 ? compute : log_events, NULL);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
}
