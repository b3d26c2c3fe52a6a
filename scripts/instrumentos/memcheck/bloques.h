/* Los bloques de malloc que quedaban al salir, según Memcheck, juntos por su pila de llamadas. */
#ifndef BLOQUES_H
#define BLOQUES_H

#include "base/indice.h"
#include "pilas.h"

/* Los dos primeros son fugas. En los otros queda un puntero al bloque, o a su interior. */
enum estado_del_bloque { PERDIDO, SIN_JOIN, DUDOSO, ALCANZABLE, DE_HILOS_VIVOS };

struct grupo_de_bloques {
    long pid;
    enum estado_del_bloque estado;
    const struct pila_de_memcheck *pila;
    cifra bytes; /* con los de los bloques que colgaban de los perdidos */
    cifra bloques, colgados;
};

struct bloques {
    struct grupo_de_bloques *de;
    size_t n;
    struct indice claves; /* de qué tiene en común cada grupo, a su posición */
};

struct bloques bloques_leer(const struct analizado *proceso);
bool es_una_fuga(const struct grupo_de_bloques *grupo);

/* Lo que no heredó de otro proceso. «Vistos» empieza a cero, y un padre va antes que sus hijos. */
struct grupo_de_bloques sin_lo_heredado(struct grupo_de_bloques grupo, long origen,
                                        struct bloques *vistos);

/* Las dos cambian el orden. */
void bloques_imprimir_pilas(struct bloques todos);                 /* la fase «pilas» */
void bloques_imprimir_lineas(struct bloques todos, bool perdidos); /* las tres mayores */

#endif
