// Eight threads each keep a scratch buffer, and free the jobs that main sends them.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int queue[2];

static void *work(void *unused)
{
    char *scratch = malloc(1 << 20), *job;
    while (read(queue[0], &job, sizeof job) == sizeof job) {
        memset(scratch, job[0], 1 << 20);
        free(job);
    }
    free(scratch);
    return unused;
}

int main(void)
{
    pthread_t thread;
    if (pipe(queue) < 0)
        return 1;
    for (int i = 0; i < 8; i++)
        pthread_create(&thread, NULL, work, NULL);
    for (;;) {
        char *job = calloc(1, 3000);
        if (write(queue[1], &job, sizeof job) < 0)
            return 1;
        usleep(1000);
    }
}
