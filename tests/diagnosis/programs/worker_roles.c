// Of four worker processes, the one that resizes images leaks.
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void copy(void)
{
    char *image = malloc(16384);
    memset(image, 1, 16384);
    free(image);
}

static void resize(void)
{
    char *thumbnail = malloc(4096);
    memset(thumbnail, 2, 4096);
}

int main(void)
{
    for (int role = 0; role < 4; role++) {
        if (fork() != 0)
            continue;
        for (;;) {
            copy();
            if (role == 2)
                resize();
            usleep(1000);
        }
    }
    while (wait(NULL) > 0)
        continue;
}
