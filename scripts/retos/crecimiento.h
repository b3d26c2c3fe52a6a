/* La segunda opinión: el kernel ve la memoria aunque no pase por malloc ni por Lua. */
#ifndef CRECIMIENTO_H
#define CRECIMIENTO_H

#include "ejecucion.h"

struct crecimiento {
    cifra kib; /* de RSS, swap y archivos, entre todos sus procesos */
    struct muestra al_final;
};

/* Lo ejecuta con las dos entradas seguidas, y mide cuánto crece con la segunda. */
struct crecimiento medir_crecimiento(struct ejecucion *e, const struct datos *primera,
                                     const struct datos *segunda);

#endif
