// Builds a trie at the start, checks words for a second, and leaves the trie to exit.
#include <stdio.h>
#include <stdlib.h>

static struct trie {
    struct trie *next[10];
} root;

static int walk(const char *word, int add)
{
    struct trie *node = &root;
    for (; *word && node; word++) {
        if (add && !node->next[*word - '0'])
            node->next[*word - '0'] = calloc(1, sizeof *node);
        node = node->next[*word - '0'];
    }
    return node != NULL;
}

int main(void)
{
    char word[16];
    int known = 0;
    for (int i = 0; i < 40000; i++) {
        sprintf(word, "%d", rand() % 1000000);
        walk(word, 1);
    }
    for (int i = 0; i < 5000000; i++) {
        sprintf(word, "%d", rand() % 1000000);
        known += walk(word, 0);
    }
    printf("%d\n", known);
}
