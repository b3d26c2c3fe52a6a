// Each child sends one result through a pipe. The parent waits for none of them.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int square_in_child(int n)
{
    int ends[2], result = n * n;
    if (pipe(ends) < 0)
        exit(1);
    if (fork() == 0)
        _exit(write(ends[1], &result, sizeof result) < 0);
    close(ends[1]);
    while (read(ends[0], &result, sizeof result) > 0)
        continue;
    close(ends[0]);
    return result;
}

int main(void)
{
    int sum = 0;
    for (int i = 1; i <= 12; i++)
        sum += square_in_child(i);
    printf("%d\n", sum);
}
