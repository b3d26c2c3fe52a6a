// Starts twelve threads and joins them. The C library keeps their stacks for reuse.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void *multiply(void *argument)
{
    long *result = malloc(sizeof *result);
    *result = 0;
    for (long i = 0; i < 1000; i++)
        *result += i * *(int *)argument;
    return result;
}

int main(void)
{
    pthread_t threads[12];
    int weights[12];
    long total = 0;
    for (int i = 0; i < 12; i++) {
        weights[i] = i;
        pthread_create(&threads[i], NULL, multiply, &weights[i]);
    }
    for (int i = 0; i < 12; i++) {
        void *result;
        pthread_join(threads[i], &result);
        total += *(long *)result;
        free(result);
    }
    printf("%ld\n", total);
}
