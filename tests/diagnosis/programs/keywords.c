// Builds a table of keywords once, uses it to the end, and leaves it to exit.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char **keywords;

static void load_keywords(void)
{
    const char *words[] = {"if", "else", "while", "for", "return", "int"};
    keywords = calloc(7, sizeof *keywords);
    for (int i = 0; i < 6; i++)
        keywords[i] = strdup(words[i]);
}

static int is_keyword(const char *word)
{
    for (char **keyword = keywords; *keyword; keyword++)
        if (strcmp(*keyword, word) == 0)
            return 1;
    return 0;
}

int main(void)
{
    load_keywords();
    for (int i = 0; i < 100; i++) {
        char *token = strdup(i % 3 ? "total" : "while");
        printf("%d\n", is_keyword(token));
        free(token);
    }
}
