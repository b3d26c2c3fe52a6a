// Starts a thread for each client, and neither joins nor detaches it.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static void *serve(void *unused)
{
    char reply[4096];
    snprintf(reply, sizeof reply, "hello at %ld", (long)time(NULL));
    puts(reply);
    return unused;
}

static void accept_client(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, serve, NULL) != 0)
        exit(1);
}

int main(void)
{
    for (;;) {
        accept_client();
        usleep(15000);
    }
}
