// Keeps every line, prints them backwards, and frees them all.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void)
{
    char **lines = NULL, *line = NULL;
    size_t count = 0, size = 0;
    while (getline(&line, &size, stdin) >= 0) {
        lines = realloc(lines, (count + 1) * sizeof *lines);
        lines[count++] = strdup(line);
    }
    while (count--) {
        fputs(lines[count], stdout);
        free(lines[count]);
    }
    free(lines);
    free(line);
}
