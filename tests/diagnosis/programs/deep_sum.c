// Recurses 30,000 calls deep, many times, and always comes back.
#include <stdio.h>
#include <unistd.h>

static long sum(const int *values, int count)
{
    return count == 0 ? 0 : values[0] + sum(values + 1, count - 1);
}

int main(void)
{
    static int values[30000];
    for (int i = 0; i < 30000; i++)
        values[i] = i;
    for (int round = 0; round < 200; round++) {
        printf("%ld\n", sum(values, 30000));
        usleep(5000);
    }
}
