// Loads its tiles, and then waits for a request that does not come.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TILES = 600, BYTES = 65536 };

static char *tiles[TILES];

static void load(void)
{
    for (int i = 0; i < TILES; i++) {
        tiles[i] = memset(malloc(BYTES), i, BYTES);
        usleep(1000);
    }
}

int main(void)
{
    load();
    pause();
}
