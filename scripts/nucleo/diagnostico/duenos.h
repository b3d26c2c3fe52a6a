/* Un dueño es un camino por el código del usuario, con todas las pilas que pasan por él. */
#ifndef DIAGNOSTICO_DUENOS_H
#define DIAGNOSTICO_DUENOS_H

#include "registro.h"

struct dueno {
    const struct proceso *proceso;
    enum clase clase;
    struct camino camino;
    bool propio;         /* el camino es del usuario; si no, son los primeros marcos que hay */
    const char *por;     /* la función de biblioteca a la que llamó, si tiene nombre */
    bool por_biblioteca; /* no llamó él a malloc */
    bool interno;        /* una biblioteca lo pidió para sí misma, como el búfer de printf */
    entero al_final, bloques, en_el_pico, peso, nace;
    const struct pila **pilas;
    size_t n_pilas;
};

struct duenos {
    struct dueno *de;
    size_t n;
};

/* Van de mayor a menor, por lo que tenían en el pico. */
struct duenos duenos_de(const struct proceso *proceso);

/* Lo que la libc guarda hasta el final, sin que el programa pueda liberarlo. */
bool es_de_la_libc(const struct dueno *dueno);

/* Lo que tenía cuando el reloj de su sonda marcaba eso. */
entero dueno_tenia(const struct dueno *dueno, entero reloj);

#endif
