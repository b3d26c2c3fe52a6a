// Starts a batch of children over a second, and waits for all of them at the end.
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void)
{
    int failures = 0;
    for (int job = 0; job < 20; job++) {
        if (fork() == 0)
            _exit(job % 7 == 0);
        usleep(50000);
    }
    for (int status; wait(&status) > 0;)
        failures += WEXITSTATUS(status);
    printf("%d jobs failed\n", failures);
}
