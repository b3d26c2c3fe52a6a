// A hash table loses the old value whenever a key is set again.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct entry {
    int key;
    char *value;
    struct entry *next;
} * buckets[31];

static void put(int key, const char *value)
{
    struct entry *entry = buckets[key % 31];
    while (entry && entry->key != key)
        entry = entry->next;
    if (!entry) {
        entry = malloc(sizeof *entry);
        *entry = (struct entry){key, NULL, buckets[key % 31]};
        buckets[key % 31] = entry;
    }
    entry->value = strdup(value);
}

int main(void)
{
    char text[32];
    for (int i = 0; i < 300; i++) {
        snprintf(text, sizeof text, "grade of attempt %d", i);
        put(i * 7 % 100, text);
    }
    for (int i = 0; i < 31; i++) {
        while (buckets[i]) {
            struct entry *entry = buckets[i];
            buckets[i] = entry->next;
            free(entry->value);
            free(entry);
        }
    }
}
