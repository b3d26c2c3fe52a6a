// A server frees each request, but not its reply.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *make_reply(const char *request)
{
    char *reply;
    if (asprintf(&reply, "HTTP/1.0 200 OK\r\n\r\n%2000s", request) < 0)
        exit(1);
    return reply;
}

int main(void)
{
    for (unsigned id = 0;; id++) {
        char *request = malloc(256);
        snprintf(request, 256, "GET /item/%u", id);
        char *reply = make_reply(request);
        printf("%zu\n", strlen(reply));
        free(request);
        usleep(500);
    }
}
