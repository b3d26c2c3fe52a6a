// A cache of 1024 slots fills ever more slowly, and evicts on each collision.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct slot {
    int key;
    char *page;
} cache[1024];

static const char *fetch(int key)
{
    struct slot *slot = &cache[key % 1024];
    if (!slot->page || slot->key != key) {
        free(slot->page);
        slot->page = memset(malloc(16000), key, 16000);
        slot->key = key;
    }
    return slot->page;
}

int main(void)
{
    for (;;) {
        printf("%d\n", fetch(rand() % 100000)[0]);
        usleep(400);
    }
}
