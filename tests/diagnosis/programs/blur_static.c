// A statically linked filter frees each image before it takes the next.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PIXELS = 3000000 };

static int blur(int seed)
{
    unsigned char *image = malloc(PIXELS);
    memset(image, seed, PIXELS);
    for (int i = 1; i < PIXELS; i++)
        image[i] = (unsigned char)((image[i - 1] + image[i] + i) / 2);
    int last = image[PIXELS - 1];
    free(image);
    return last;
}

int main(void)
{
    for (int i = 0; i < 200; i++)
        printf("%d\n", blur(i));
}
