/* Una lista de claves, una por línea, insertadas por orden en una tabla de cada versión. */
#ifndef CLAVES_H
#define CLAVES_H

#include "modelo.h"

struct claves {
    struct tabla tabla[VERSIONES];
    cifra bytes_de_cadenas[VERSIONES];
    cifra distintas, repetidas, positivas, mayor, cadenas, cortas;
    char error[160]; /* vacío si se leyó bien */
};

/* La ruta NULL es la entrada estándar. */
struct claves claves_leer(const char *ruta, cifra array, cifra hash);

#endif
