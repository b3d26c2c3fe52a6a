/* Los lenguajes con recolector. En ellos, la función de C que pide la memoria no dice nada. */
#ifndef LENGUAJES_H
#define LENGUAJES_H

#include "registro.h"

struct lenguaje {
    const char *programa, *nombre;
    const char *variables; /* van delante del comando para encender su herramienta; o NULL */
    const char *consejo;
    const char *despues; /* una orden, o una línea para el programa; o NULL */
};

/* NULL si es un programa nativo. */
const struct lenguaje *lenguaje_de(const struct proceso *proceso);

#endif
