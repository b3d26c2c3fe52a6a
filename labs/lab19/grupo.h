/* El cgroup v2 en el que está este proceso: su límite y su cuenta. */
#ifndef GRUPO_H
#define GRUPO_H

#include <stddef.h>

/* Lo primero. Devuelve su límite, en bytes; si agotarlo no es inofensivo, termina con un error. */
size_t grupo_exigir(void);

void grupo_imprimir(void);

#endif
