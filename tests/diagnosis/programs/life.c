// The game of life loses each old board. It is built without -g.
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 100, CELLS = SIDE * SIDE };

static char *step(const char *board)
{
    char *next = malloc(CELLS);
    for (int i = 0; i < CELLS; i++) {
        int around = -board[i];
        for (int j = 0; j < 9; j++)
            around += board[(i + CELLS + (j / 3 - 1) * SIDE + j % 3 - 1) % CELLS];
        next[i] = around == 3 || (around == 2 && board[i]);
    }
    return next;
}

int main(void)
{
    char *board = malloc(CELLS);
    for (int i = 0; i < CELLS; i++)
        board[i] = rand() % 3 == 0;
    for (int i = 0; i < 2500; i++)
        board = step(board);
    printf("%d\n", board[0]);
    free(board);
}
