// Sorts names with a tree. It frees the nodes but not their keys.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct tree {
    char *key;
    struct tree *left, *right;
};

static struct tree *insert(struct tree *tree, const char *key)
{
    if (!tree) {
        tree = calloc(1, sizeof *tree);
        tree->key = strdup(key);
    } else if (strcmp(key, tree->key) < 0) {
        tree->left = insert(tree->left, key);
    } else {
        tree->right = insert(tree->right, key);
    }
    return tree;
}

static void print_and_free(struct tree *tree)
{
    if (!tree)
        return;
    print_and_free(tree->left);
    puts(tree->key);
    print_and_free(tree->right);
    free(tree);
}

int main(void)
{
    const char *names[] = {"marta", "diego", "sara", "ana", "luis", "pablo", "zoe", "elena"};
    struct tree *root = NULL;
    for (int i = 0; i < 8; i++)
        root = insert(root, names[i]);
    print_and_free(root);
}
