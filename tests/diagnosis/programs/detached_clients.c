// Starts a detached thread for each client. About ten are alive at a time.
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static void *serve(void *request)
{
    usleep(100000);
    free(request);
    return NULL;
}

int main(void)
{
    for (;;) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, serve, calloc(1, 8192)) != 0)
            return 1;
        pthread_detach(thread);
        usleep(10000);
    }
}
