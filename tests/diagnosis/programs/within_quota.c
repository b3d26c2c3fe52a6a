// Uses 150 MiB in chunks, which fit under its ulimit -v, and frees them.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNKS = 30, BYTES = 5 << 20 };

int main(void)
{
    char *chunks[CHUNKS];
    for (int i = 0; i < CHUNKS; i++) {
        chunks[i] = malloc(BYTES);
        if (!chunks[i])
            return 1;
        memset(chunks[i], i, BYTES);
    }
    usleep(500000);
    for (int i = 0; i < CHUNKS; i++)
        free(chunks[i]);
}
