/* Lo que el kernel cuenta de toda la máquina. Dentro de un contenedor, es del anfitrión. */
#ifndef SISTEMA_H
#define SISTEMA_H

#include "cifra.h"

struct sistema {
    cifra libre, total, slab, cache; /* KiB */
    cifra fallos, mayores, relecturas;
    cifra lecturas, bytes, ms; /* de los discos físicos */
};

struct sistema sistema_leer(int proc);

#endif
