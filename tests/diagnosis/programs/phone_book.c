// Uses the result of a search that found nothing.
#include <stdio.h>
#include <string.h>

struct contact {
    const char *name;
    int phone;
};

static const struct contact *find(const char *name)
{
    static const struct contact book[] = {{"ana", 5551}, {"luis", 5552}};
    for (int i = 0; i < 2; i++)
        if (strcmp(book[i].name, name) == 0)
            return &book[i];
    return NULL;
}

int main(void)
{
    printf("%d\n", find("ana")->phone);
    printf("%d\n", find("eva")->phone);
}
