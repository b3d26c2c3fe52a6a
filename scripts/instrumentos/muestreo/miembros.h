/* Los procesos de un árbol en una muestra, y cuánta de su memoria es la de su padre, repetida. */
#ifndef MIEMBROS_H
#define MIEMBROS_H

#include "procfs.h"

/* En KiB, según status. Las tres clases suman el RSS. */
struct memoria {
    cifra rss, anonima, archivo, compartida, swap, virtual;
    cifra tablas;     /* de páginas */
    cifra escribible; /* las direcciones privadas donde puede escribir, las use o no */
};

static inline struct memoria memoria_na(int causa)
{
    cifra nada = na(causa);
    return (struct memoria){nada, nada, nada, nada, nada, nada, nada, nada};
}

struct miembro {
    int pid;
    cifra nacimiento, padre;
    bool sin_exec, despierto;
    char nombre[32];
    struct memoria memoria; /* NA en un zombi, y en quien usa la de otro miembro */
    cifra pico, hilos;
    cifra heredada;              /* la parte de su anónima que le llegó con fork */
    cifra minflt, tics, esperas; /* para saber si hace algo */
    cifra cpu_us, en_cola_us;    /* con la CPU, y esperándola; 0 si no se sabe */
    cifra entrada, salida;       /* los bytes que leyó y escribió, de donde sea */
};

/* Los KiB de todos juntos. */
struct herencia {
    cifra propia, heredada;           /* suman la anónima: la segunda ya cuenta en algún padre */
    cifra mayor_anonima, mayor_comun; /* de un solo proceso; la común es el resto de su RSS */
    cifra sin_destino; /* fallos recientes que no subieron ningún RSS: quizá fueron copias */
};

const struct miembro *miembro_buscar(const struct miembro *miembros, size_t n, cifra pid);

/* Pone la heredada de cada uno. Si nacieron antes de que miráramos, no hay muestra anterior. */
struct herencia miembros_heredar(struct miembro *miembros, size_t n, const struct miembro *vistos,
                                 size_t n_vistos, bool ya_estaban);

/* De su heredada, la que su padre aún puede tener. */
cifra miembro_compartida(const struct miembro *miembros, size_t n, const struct miembro *miembro);

#endif
