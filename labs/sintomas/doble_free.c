/* «double free»: copiar un puntero no copia su bloque. */
#include <stdlib.h>

int main(void)
{
    int *notas = calloc(30, sizeof *notas);
    int *copia = notas;
    free(notas);
    free(copia);
}
