// Wants a whole film in memory. Under ulimit -v it is refused, and says so.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 100, BYTES = 1920 * 1080 * 3 };

static char *load_frame(int number)
{
    char *frame = malloc(BYTES);
    if (!frame) {
        perror("load_frame");
        exit(1);
    }
    return memset(frame, number, BYTES);
}

int main(void)
{
    char *film[FRAMES];
    for (int i = 0; i < FRAMES; i++)
        film[i] = load_frame(i);
    for (int i = 0; i < FRAMES; i++)
        free(film[i]);
}
