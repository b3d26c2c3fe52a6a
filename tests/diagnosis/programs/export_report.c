// A small service briefly builds a whole report of 90 MB in memory.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void serve(int requests)
{
    for (int i = 0; i < requests; i++) {
        char *row = calloc(1, 2000);
        usleep(1000);
        free(row);
    }
}

static void export_all(void)
{
    size_t size = 90000000;
    char *report = malloc(size);
    memset(report, ',', size);
    printf("%c\n", report[size / 2]);
    free(report);
}

int main(void)
{
    serve(700);
    export_all();
    serve(700);
}
