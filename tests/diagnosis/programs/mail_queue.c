// Three callers share one constructor. Only audit loses what it gets.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *new_buffer(size_t size)
{
    char *buffer = malloc(size);
    if (!buffer)
        exit(1);
    return memset(buffer, 0, size);
}

static void deliver(int id)
{
    char *body = new_buffer(20000);
    sprintf(body, "message %d", id);
    free(body);
}

static void audit(int id)
{
    char *entry = new_buffer(1500);
    sprintf(entry, "sent %d", id);
}

int main(void)
{
    char *mailboxes[500];
    for (int i = 0; i < 500; i++)
        mailboxes[i] = new_buffer(30000);
    for (int id = 0; id < 2500; id++) {
        deliver(id);
        audit(id);
        usleep(400);
    }
    for (int i = 0; i < 500; i++)
        free(mailboxes[i]);
}
