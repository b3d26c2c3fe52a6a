// Builds a scene, draws it and frees it, in equal cycles, until it is stopped.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MESHES = 300, BYTES = 60000 };

static void render(int number)
{
    char *meshes[MESHES];
    for (int i = 0; i < MESHES; i++) {
        meshes[i] = memset(malloc(BYTES), number, BYTES);
        usleep(700);
    }
    for (int i = 0; i < MESHES; i++)
        free(meshes[i]);
}

int main(void)
{
    for (int number = 0;; number++)
        render(number);
}
