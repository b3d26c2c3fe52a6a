/* De quién son los bytes de un perfil de Massif, en cada una de sus instantáneas. */
#ifndef DUENOS_H
#define DUENOS_H

#include "base/indice.h"
#include "cifra.h"
#include "conocidos.h"

struct duenos {
    struct dueno *de;
    size_t n;
};

/* Es un camino por el código del usuario, o todos los que acaban en una misma función. */
struct dueno {
    const char *funcion;
    const char *lugar;  /* «archivo.c:7»; sin -g, el programa o la biblioteca; o "" */
    const char *camino; /* «pedir (a.c:7) < main (a.c:9)», o "" si no es del usuario */
    enum proposito proposito;
    cifra bytes; /* lo más que tuvo un camino, o lo que tenía una función en el árbol elegido */

    cifra *tenia; /* un camino, en cada instantánea hasta la última en que sale */
    size_t instantaneas;
    struct duenos caminos; /* los de una función */
};

/* Suma esos bytes al camino de esa pila. Las instantáneas llegan en orden. */
void duenos_apuntar(struct duenos *caminos, struct indice *claves, struct camino pila,
                    size_t instantanea, cifra bytes);

/* Deja juntos los caminos de cada función y, dentro de ella, los de cada línea. */
void duenos_ordenar(struct duenos caminos);
int duenos_comparar(const struct dueno *uno, const struct dueno *otro);

/* De unos ya ordenados, ese y los siguientes de su misma función o de su misma línea. */
struct duenos duenos_vecinos(struct duenos caminos, size_t primero, bool misma_linea);

/* Uno por función y de mayor a menor, con el camino por el que más tenía en esa instantánea. */
struct duenos duenos_por_funcion(struct duenos caminos, size_t instantanea);

cifra duenos_tenian(struct duenos caminos, size_t instantanea);

#endif
