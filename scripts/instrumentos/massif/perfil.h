/* Un archivo massif.out, leído en una pasada. Se guardan la curva entera y un solo árbol. */
#ifndef PERFIL_H
#define PERFIL_H

#include "duenos.h"

/* Massif no pasa de --depth=200. */
enum { MAX_PROFUNDIDAD = 1000 };

struct instantanea {
    cifra numero, tiempo, heap, extra, pilas, total;
    bool detallada, marcada; /* trae árbol; Massif la señaló como pico */
};

/* La raíz es el nodo 0, y los hijos de un nodo son quienes lo llamaron. */
struct nodo {
    const char *marco;
    cifra bytes;
    size_t padre;
    bool hoja;
};

struct perfil {
    const char *comando, *eje;
    bool de_paginas, con_pilas, de_heaptrack;
    struct instantanea *curva;
    size_t n, mayor;
    struct nodo *arbol; /* el de la mayor instantánea detallada, curva[del_arbol]; puede faltar */
    size_t n_nodos, del_arbol;
    struct duenos duenos;  /* los de ese árbol: uno por función, de mayor a menor */
    struct duenos caminos; /* los de todos los árboles, ordenados */
    const char *error;     /* "" si se leyó bien */
};

struct perfil perfil_leer(const char *ruta); /* NULL es la entrada estándar */

#endif
