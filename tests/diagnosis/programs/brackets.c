// Checks brackets with a linked stack, which it empties on every path.
#include <stdio.h>
#include <stdlib.h>

struct cell {
    char closer;
    struct cell *below;
};

static char pop(struct cell **top)
{
    struct cell *cell = *top;
    char closer = cell->closer;
    *top = cell->below;
    free(cell);
    return closer;
}

static int balanced(const char *text)
{
    struct cell *top = NULL;
    int ok = 1;
    for (; *text && ok; text++) {
        if (*text == '(' || *text == '[') {
            struct cell *cell = malloc(sizeof *cell);
            *cell = (struct cell){*text == '(' ? ')' : ']', top};
            top = cell;
        } else {
            ok = top && pop(&top) == *text;
        }
    }
    for (; top; ok = 0)
        pop(&top);
    return ok;
}

int main(void)
{
    printf("%d %d %d\n", balanced("([()[]])"), balanced("((([)"), balanced("((("));
}
