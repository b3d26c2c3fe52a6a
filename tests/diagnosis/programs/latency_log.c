// A server keeps every sample for ever, in a vector that doubles.
#include <stdlib.h>
#include <unistd.h>

struct vector {
    double *items;
    size_t count, capacity;
};

static void append(struct vector *vector, double item)
{
    if (vector->count == vector->capacity) {
        vector->capacity = vector->capacity ? 2 * vector->capacity : 1024;
        vector->items = realloc(vector->items, vector->capacity * sizeof item);
    }
    vector->items[vector->count++] = item;
}

int main(void)
{
    struct vector samples = {0};
    for (;;) {
        for (int i = 0; i < 2000; i++)
            append(&samples, drand48());
        usleep(1000);
    }
}
