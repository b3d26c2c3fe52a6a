/* Si las páginas de otro proceso tienen algo escrito. Hace falta el permiso de un depurador. */
#ifndef CEROS_H
#define CEROS_H

#include "detalle.h"

/* El porcentaje de una muestra de las páginas residentes del mapeo que solo tiene ceros. */
cifra paginas_a_ceros(const struct proceso *proceso, struct direcciones mapeo);

#endif
