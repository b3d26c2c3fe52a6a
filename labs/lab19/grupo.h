/* El cgroup v2 en el que está este proceso: su límite y su cuenta. */
#ifndef GRUPO_H
#define GRUPO_H

#include <stdbool.h>
#include <stddef.h>

/* Lo primero. Devuelve su límite, en bytes; si agotarlo no es inofensivo, termina con un error. */
size_t grupo_exigir(void);

/* Abre una fase con el RSS de este proceso y lo que paga su grupo. */
void grupo_imprimir(const char *nombre);

/* Un archivo de tmpfs no se puede expulsar: llenaría el grupo, y moriríamos nosotros. */
bool esta_en_disco(int fd);

#endif
