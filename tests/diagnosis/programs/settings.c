// Looks up settings in a file, which it closes only when the key is missing.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long lookup(const char *key)
{
    FILE *file = fopen("settings.ini", "r");
    if (!file)
        return -1;
    char line[128];
    while (fgets(line, sizeof line, file))
        if (strncmp(line, key, strlen(key)) == 0)
            return strtol(line + strlen(key), NULL, 10);
    fclose(file);
    return 0;
}

int main(void)
{
    for (int i = 1; i <= 40; i++) {
        char key[24];
        snprintf(key, sizeof key, "key%d=", i);
        printf("%s%ld\n", key, lookup(key));
    }
}
