// Workers write a counter in each inherited record, and so copy the whole table.
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RECORDS = 60000 };

struct record {
    int visits;
    char text[1020];
};

int main(void)
{
    struct record *table = malloc(RECORDS * sizeof *table);
    memset(table, 1, RECORDS * sizeof *table);
    usleep(200000);
    for (int worker = 0; worker < 3; worker++) {
        if (fork() != 0)
            continue;
        for (int i = 0; i < RECORDS; i++) {
            table[i].visits++;
            if (i % 100 == 0)
                usleep(1000);
        }
        usleep(500000);
        _exit(0);
    }
    while (wait(NULL) > 0)
        continue;
    free(table);
}
