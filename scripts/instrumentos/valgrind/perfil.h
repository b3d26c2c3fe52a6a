/* Un archivo massif.out, leído en una pasada. Se guardan la curva entera y un solo árbol. */
#ifndef PERFIL_H
#define PERFIL_H

#include "duenos.h"

/* Massif no pasa de --depth=200. */
enum { MAX_PROFUNDIDAD = 1000 };

struct instantanea {
    cifra numero, tiempo, heap, extra, pilas, total;
    bool detallada, marcada; /* trae árbol; Massif la señaló como pico */
    struct duenos duenos;    /* uno por camino */
};

/* La raíz es el nodo 0, y los hijos de un nodo son quienes lo llamaron. */
struct nodo {
    char *marco;
    cifra bytes;
    size_t padre;
    bool hoja;
};

struct perfil {
    char comando[1024], eje[3];
    bool de_paginas, con_pilas, de_heaptrack;
    struct instantanea *curva;
    size_t n, mayor;
    struct nodo *arbol; /* el de la mayor instantánea detallada, curva[del_arbol]; puede faltar */
    size_t n_nodos, del_arbol;
    struct duenos duenos; /* los de ese árbol: uno por función, de mayor a menor */
    char error[200];      /* vacío si se leyó bien */
};

/* La ruta NULL es la entrada estándar. Hay que liberarlo aunque traiga un error. */
struct perfil perfil_leer(const char *ruta);
struct perfil perfil_leer_xtree(const char *ruta); /* el de --xtree-memory, que no es una curva */
void perfil_liberar(struct perfil *perfil);

#endif
