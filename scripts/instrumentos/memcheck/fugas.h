/* Lo que Memcheck dijo de todos los procesos de un comando, y su veredicto. */
#ifndef FUGAS_H
#define FUGAS_H

#include "bloques.h"
#include "errores.h"

struct balance {
    const struct analizado *proceso; /* NULL en el total */
    cifra perdidos, alcanzables, errores;
    cifra dudosos; /* son parte de los alcanzables */
};

struct fugas {
    struct errores errores;
    struct bloques bloques;
    struct balance total, *procesos;
    size_t n, revisados;
    cifra pedidos;
    bool hay_resumen;                         /* algún proceso llegó a darlo */
    const char *sin_revisar, *fallo_valgrind; /* por qué, o NULL */
};

struct fugas fugas_leer(const struct analisis *analisis);

/* La fase «memcheck» y, si hay varios procesos, su lista. */
void fugas_imprimir(struct fugas *fugas);

#endif
