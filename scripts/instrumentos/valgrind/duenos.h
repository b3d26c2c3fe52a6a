/* De quién son los bytes de un árbol de Massif. Se cuentan según se lee, sin guardar el árbol. */
#ifndef DUENOS_H
#define DUENOS_H

#include "cifra.h"
#include "marcos.h"

#include <stddef.h>

struct dueno {
    char *funcion;
    const char *lugar; /* «archivo.c:7»; sin -g, el programa o la biblioteca; o "" */
    char *camino; /* «pedir (a.c:7) < main (a.c:9)»: él y quienes lo llamaron, si son del usuario */
    cifra bytes;
    enum proposito proposito;
};

struct duenos {
    struct dueno *de;
    size_t n;
};

/* Un nodo al que aún le faltan hijos por leer. */
struct rama {
    cifra pendientes, sin_repartir;
    size_t nodo;
    enum interes interes; /* el del mejor marco desde la raíz hasta aquí */
    enum proposito proposito;
    const char *dueno;              /* ese marco */
    const char *camino;             /* los del usuario; NULL si aún no hay ninguno */
    int pasos;                      /* cuántos son */
    char *copia, *copia_del_camino; /* sus textos, si nacieron en este nodo */
};

/* Al cerrarse, una rama apunta a su dueño los bytes que no se han llevado sus hijos. */
struct rama rama_abrir(struct rama *padre, const char *marco, cifra hijos, cifra bytes);
void rama_cerrar(struct rama *rama, struct duenos *duenos);

void duenos_agrupar(struct duenos *duenos); /* uno por camino */
int duenos_comparar_lineas(const struct dueno *uno, const struct dueno *otro);
int duenos_comparar(const struct dueno *uno, const struct dueno *otro); /* y, luego, por camino */

/*
 * De unos ya agrupados, uno por función y de mayor a menor, con el camino por el que más pide.
 * Comparten sus textos: solo hay que liberar el vector.
 */
struct duenos duenos_por_funcion(const struct duenos *duenos);
cifra duenos_bytes(const struct duenos *duenos, const char *funcion);
void duenos_liberar(struct duenos *duenos);

char *marco_copiar(const char *marco); /* sin memoria, termina con un error */

#endif
