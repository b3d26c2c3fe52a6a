/* «malloc devuelve NULL»: un tamaño negativo, pasado a size_t, es enorme. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    int primero = 10, ultimo = 3;
    char *tramo = malloc((size_t)(ultimo - primero));
    puts(tramo ? "cabe" : "malloc devolvió NULL");
    free(tramo);
}
