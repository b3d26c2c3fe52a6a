// Keeps four worker processes, and replaces each after 300 requests.
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void work(void)
{
    char *buffer = memset(malloc(2 << 20), 0, 2 << 20);
    for (int i = 0; i < 300; i++) {
        char *request = calloc(1, 5000);
        memcpy(buffer + i * 5000, request, 5000);
        free(request);
        usleep(1000);
    }
    free(buffer);
    exit(0);
}

int main(void)
{
    for (int workers = 0;; workers++) {
        if (workers >= 4)
            wait(NULL);
        if (fork() == 0)
            work();
    }
}
