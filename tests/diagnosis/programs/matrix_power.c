// Frees each matrix's array of rows, but not the rows.
#include <stdio.h>
#include <stdlib.h>

enum { N = 12 };

static double **new_matrix(void)
{
    double **matrix = malloc(N * sizeof *matrix);
    for (int i = 0; i < N; i++)
        matrix[i] = calloc(N, sizeof **matrix);
    return matrix;
}

static double **square(double **a)
{
    double **result = new_matrix();
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++)
                result[i][j] += a[i][k] * a[k][j];
    return result;
}

int main(void)
{
    double **matrix = new_matrix();
    for (int i = 0; i < N; i++)
        matrix[i][i] = matrix[i][(i + 1) % N] = 0.5;
    for (int i = 0; i < 5; i++) {
        double **next = square(matrix);
        free(matrix);
        matrix = next;
    }
    printf("%f\n", matrix[0][0]);
    free(matrix);
}
