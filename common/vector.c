#define _GNU_SOURCE 1 /* reallocarray */
#include "vector.h"
#include "fallar.h"

#include <stdlib.h>

/* La capacidad no se guarda: es siempre la potencia de dos siguiente. */
void *vector_crecer(void *vector, size_t n, size_t bytes)
{
    if (n & (n - 1))
        return vector;
    void *mayor = reallocarray(vector, n ? 2 * n : 1, bytes);
    if (!mayor)
        fallar_llamada("realloc");
    return mayor;
}
