#ifndef VECTOR_H
#define VECTOR_H

#include <stddef.h>

/*
 * Deja sitio para el elemento n en un vector que crece de uno en uno y empieza en NULL:
 * «v = vector_crecer(v, n, sizeof *v); v[n++] = x;». Sin memoria, termina con un error.
 */
void *vector_crecer(void *vector, size_t n, size_t bytes);

#endif
