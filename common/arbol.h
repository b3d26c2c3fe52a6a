/* Un proceso y sus descendientes, leídos de uno en uno: no es una foto simultánea del grupo. */
#ifndef ARBOL_H
#define ARBOL_H

#include "proceso.h"

struct parentesco {
    int padre, hijo;
};

struct familia {
    struct parentesco *lazos;
    size_t n;
};

/* Empieza en {.proc = …} y se acaba con arbol_olvidar. */
struct arbol {
    int proc;
    bool censado;
    struct familia censo; /* todos los procesos; solo se hace si el kernel no da «children» */
};

/* Devuelve si hay que seguir por sus hijos. Uno que se fue a medio recorrido trae su causa. */
typedef bool visita_proceso(const struct proceso *proceso, void *datos);

/* Cada padre va antes que sus hijos. Además de la raíz, solo tiene abierto un proceso a la vez. */
void arbol_recorrer(struct arbol *arbol, const struct proceso *raiz, visita_proceso *visitar,
                    void *datos);
void arbol_olvidar(struct arbol *arbol);

#endif
