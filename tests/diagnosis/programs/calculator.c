// Evaluates prefix expressions, and frees only the root of each tree.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

struct expr {
    char symbol;
    struct expr *left, *right;
};

static struct expr *parse(const char **text)
{
    struct expr *expr = calloc(1, sizeof *expr);
    expr->symbol = *(*text)++;
    if (!isdigit(expr->symbol)) {
        expr->left = parse(text);
        expr->right = parse(text);
    }
    return expr;
}

static int evaluate(const struct expr *expr)
{
    if (!expr->left)
        return expr->symbol - '0';
    int a = evaluate(expr->left), b = evaluate(expr->right);
    return expr->symbol == '+' ? a + b : a * b;
}

int main(void)
{
    const char *inputs[] = {"+12", "*+123", "+*45*67", "*+*234+56"};
    for (int i = 0; i < 4; i++) {
        struct expr *expr = parse(&inputs[i]);
        printf("%d\n", evaluate(expr));
        free(expr);
    }
}
