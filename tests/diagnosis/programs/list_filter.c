// Removes the even numbers from a list, and forgets to free their nodes.
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

static struct node *push(struct node *head, int value)
{
    struct node *node = malloc(sizeof *node);
    node->value = value;
    node->next = head;
    return node;
}

static void remove_even(struct node **link)
{
    while (*link) {
        if ((*link)->value % 2 == 0)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
}

int main(void)
{
    struct node *list = NULL;
    for (int i = 1; i <= 20; i++)
        list = push(list, i);
    remove_even(&list);
    while (list) {
        struct node *next = list->next;
        printf("%d\n", list->value);
        free(list);
        list = next;
    }
}
