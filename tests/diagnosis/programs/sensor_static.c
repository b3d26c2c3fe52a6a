// A statically linked collector loses every batch of readings.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static float *read_batch(void)
{
    float *batch = malloc(2048 * sizeof *batch);
    for (int i = 0; i < 2048; i++)
        batch[i] = (float)drand48();
    return batch;
}

int main(void)
{
    for (;;) {
        float *batch = read_batch(), sum = 0;
        for (int i = 0; i < 2048; i++)
            sum += batch[i];
        printf("%f\n", sum / 2048);
        usleep(1000);
    }
}
