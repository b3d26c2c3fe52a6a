// Waits for its threads with a semaphore, and never joins them.
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>

static sem_t done;
static long sums[16];

static void *add(void *argument)
{
    long *sum = argument;
    for (long i = 0; i < 1000; i++)
        *sum += i;
    sem_post(&done);
    return NULL;
}

int main(void)
{
    sem_init(&done, 0, 0);
    for (int i = 0; i < 16; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, add, &sums[i]);
    }
    long total = 0;
    for (int i = 0; i < 16; i++)
        sem_wait(&done);
    for (int i = 0; i < 16; i++)
        total += sums[i];
    printf("%ld\n", total);
}
