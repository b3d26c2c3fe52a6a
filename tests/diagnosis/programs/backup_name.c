// Loses a single block: the first name is overwritten by the second.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *concatenate(const char *a, const char *b)
{
    char *text = malloc(strlen(a) + strlen(b) + 1);
    strcpy(text, a);
    strcat(text, b);
    return text;
}

int main(void)
{
    char *name = concatenate("notes/", "week1.txt");
    name = concatenate(name, ".bak");
    puts(name);
    free(name);
}
