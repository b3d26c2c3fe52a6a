// A breadth-first search returns as soon as it arrives, without freeing its queue.
#include <stdio.h>
#include <stdlib.h>

enum { NODES = 200 };

static int distance(int from, int to)
{
    int steps[NODES] = {0}, head = 0, tail = 0;
    int *queue = malloc(NODES * sizeof *queue);
    queue[tail++] = from;
    steps[from] = 1;
    while (head < tail) {
        int node = queue[head++];
        if (node == to)
            return steps[node] - 1;
        for (int edge = 1; edge <= 2; edge++) {
            int next = (node * 2 + edge) % NODES;
            if (!steps[next]) {
                steps[next] = steps[node] + 1;
                queue[tail++] = next;
            }
        }
    }
    free(queue);
    return -1;
}

int main(void)
{
    for (int to = 0; to < 60; to++)
        printf("%d\n", distance(0, to));
}
