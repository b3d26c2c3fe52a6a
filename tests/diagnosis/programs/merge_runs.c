// Opens 100 temporary files one by one, reads them all back, and closes them.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { RUNS = 100 };

int main(void)
{
    FILE *runs[RUNS];
    for (int i = 0; i < RUNS; i++) {
        runs[i] = tmpfile();
        if (!runs[i])
            return 1;
        fprintf(runs[i], "%d\n", rand());
        usleep(10000);
    }
    for (int i = 0; i < RUNS; i++) {
        char line[32];
        rewind(runs[i]);
        if (fgets(line, sizeof line, runs[i]))
            fputs(line, stdout);
        fclose(runs[i]);
    }
}
