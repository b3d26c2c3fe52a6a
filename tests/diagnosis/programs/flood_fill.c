// A flood fill never marks its cells, and overflows the stack.
#include <stdio.h>

static char grid[20][20];

static int fill(int row, int column)
{
    if (row < 0 || row >= 20 || column < 0 || column >= 20 || grid[row][column])
        return 0;
    int cells = 1;
    cells += fill(row + 1, column);
    cells += fill(row - 1, column);
    cells += fill(row, column + 1);
    cells += fill(row, column - 1);
    return cells;
}

int main(void)
{
    printf("%d\n", fill(10, 10));
}
