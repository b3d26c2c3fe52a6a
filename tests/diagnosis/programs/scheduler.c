// Runs a job every 30 ms, and never waits for one.
#include <stdio.h>
#include <unistd.h>

static void launch(const char *command)
{
    pid_t child = fork();
    if (child == 0) {
        execlp(command, command, (char *)NULL);
        _exit(127);
    }
    printf("started %d\n", child);
}

int main(void)
{
    for (;;) {
        launch("true");
        usleep(30000);
    }
}
