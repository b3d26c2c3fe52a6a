// Adds up its input. Each line gets a new buffer from getline, and none is freed.
#include <stdio.h>
#include <stdlib.h>

static char *read_line(FILE *file)
{
    char *line = NULL;
    size_t size = 0;
    if (getline(&line, &size, file) < 0) {
        free(line);
        return NULL;
    }
    return line;
}

int main(void)
{
    long sum = 0;
    for (char *line; (line = read_line(stdin));)
        sum += strtol(line, NULL, 10);
    printf("%ld\n", sum);
}
