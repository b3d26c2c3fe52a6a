// A local array of 32 MB does not fit in the stack.
#include <stdio.h>

enum { SIDE = 2000 };

static double heat(void)
{
    double grid[SIDE][SIDE];
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            grid[i][j] = i && j ? (grid[i - 1][j] + grid[i][j - 1]) / 2 : 100;
    return grid[SIDE - 1][SIDE - 1];
}

int main(void)
{
    printf("%f\n", heat());
}
