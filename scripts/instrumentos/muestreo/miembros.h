/* Los procesos de un árbol en una muestra, y cuánta de su memoria es la de su padre, repetida. */
#ifndef MIEMBROS_H
#define MIEMBROS_H

#include "procfs.h"
#include "totales.h"

/* En KiB, según status. Las tres clases suman el RSS. */
struct memoria {
    cifra rss, anonima, archivo, compartida, swap, virtual;
    cifra tablas; /* de páginas */
};

static inline struct memoria memoria_na(int causa)
{
    cifra nada = na(causa);
    return (struct memoria){nada, nada, nada, nada, nada, nada, nada};
}

/* En un kernel que no da el RSS por clases, todo cuenta como anónima. */
static inline cifra memoria_anonima(const struct memoria *memoria)
{
    return es_na(memoria->anonima) ? memoria->rss : memoria->anonima;
}

struct miembro {
    int pid;
    cifra nacimiento, padre;
    bool sin_exec;
    char nombre[32];
    struct memoria memoria; /* NA en un zombi, y en quien usa la de otro miembro */
    cifra pico, pila;
    cifra escribible; /* las direcciones privadas donde puede escribir, las use o no */
    cifra heredada;   /* la parte de su anónima que le llegó con fork */
    cifra hilos, zombis, minflt;
    struct quien_totales sonda; /* sus páginas ya están restadas de las demás cifras */
};

static inline cifra kib_de_la_sonda(struct quien_totales sonda)
{
    return sonda.propia_anonima + sonda.propia_compartida;
}

/* Los KiB de todos juntos. */
struct herencia {
    cifra propia, heredada; /* suman la anónima: la segunda ya cuenta en algún padre */
    cifra mayor_anonima;    /* de un solo proceso */
};

const struct miembro *miembro_buscar(const struct miembro *miembros, size_t n, cifra pid);

/* Pone la heredada de cada uno. Si nacieron antes de que miráramos, no hay muestra anterior. */
struct herencia miembros_heredar(struct miembro *miembros, size_t n, const struct miembro *vistos,
                                 size_t n_vistos, bool ya_estaban);

/* De su heredada, la que su padre aún puede tener. */
cifra miembro_compartida(const struct miembro *miembros, size_t n, const struct miembro *miembro);

#endif
