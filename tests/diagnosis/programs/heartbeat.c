// A slow leak: 64 bytes at each of 50 beats a second.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static char *timestamp(void)
{
    char *text = malloc(64);
    time_t now = time(NULL);
    strftime(text, 64, "%F %T", localtime(&now));
    return text;
}

int main(void)
{
    for (;;) {
        printf("%s alive\n", timestamp());
        usleep(20000);
    }
}
