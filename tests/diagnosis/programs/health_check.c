// Makes a pair of sockets for each check, and closes only one end.
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static int check(void)
{
    int ends[2];
    char answer[4];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) < 0)
        exit(1);
    int healthy = write(ends[0], "ping", 4) == 4 && read(ends[1], answer, 4) == 4;
    close(ends[0]);
    return healthy;
}

int main(void)
{
    for (;;) {
        puts(check() ? "up" : "down");
        usleep(10000);
    }
}
