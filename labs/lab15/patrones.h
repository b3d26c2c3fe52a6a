/* Las formas habituales de guardar N cosas en Lua, con su coste exacto y el de la servilleta. */
#ifndef PATRONES_H
#define PATRONES_H

#include "modelo.h"

/* BITS son las banderas empaquetadas de 64 en 64. */
enum patron { SECUENCIA, DISPERSA, REGISTROS, VECTORES, BANDERAS, CADENAS, EFIMERAS, BITS };

struct caso {
    enum patron patron;
    cifra n, campos, paso, longitud;
    cifra array, hash; /* lo que se reserva al crear la tabla */
};

struct coste {
    cifra bytes, servilleta, pico, objetos;
    struct tabla tabla; /* la que crece con N; en EFIMERAS, una de ellas */
    cifra margen;
    struct estimacion internado; /* su valor va incluido en bytes */
};

/* Termina con un error si Lua rechazaría el caso, o si las cuentas desbordan. */
struct coste coste_de(struct caso caso, enum version version);

#endif
