/* De las filas de diskstats, cuáles son discos físicos: las demás repiten sus lecturas. */
#ifndef DISCOS_H
#define DISCOS_H

#include "cifra.h"

#include <stddef.h>

struct disco {
    char nombre[64];
    cifra lecturas, bytes, ms;
};

/* Empieza a ceros. Solo se puede llenar uno a la vez. */
struct discos {
    size_t n;
};

void discos_apuntar(struct discos *discos, struct disco disco);

/* Si leer diskstats dio un error, el total es NA con esa causa. */
struct disco discos_sumar_fisicos(const struct discos *discos, int error);

#endif
