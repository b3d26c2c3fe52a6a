// A shallow copy shares its array with the original, and both are freed.
#include <stdio.h>
#include <stdlib.h>

struct stack {
    int *items;
    int count;
};

static struct stack new_stack(size_t capacity)
{
    return (struct stack){malloc(capacity * sizeof(int)), 0};
}

static void destroy(struct stack *stack)
{
    free(stack->items);
}

int main(void)
{
    struct stack stack = new_stack(16);
    for (int i = 0; i < 10; i++)
        stack.items[stack.count++] = i;
    struct stack copy = stack;
    printf("%d\n", copy.items[copy.count - 1]);
    destroy(&copy);
    destroy(&stack);
}
