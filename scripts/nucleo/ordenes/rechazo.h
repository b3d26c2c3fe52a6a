/* Cómo repetir la prueba que un reto no ha pasado, con lo que apunta su juez (retos/apuntes.c). */
#ifndef RECHAZO_H
#define RECHAZO_H

#include "medir.h"

/* Antes de medir un reto. */
void pedir_apuntes(void);

/* Deja en resultados/retoNN/ la entrada y la salida buena, y dice cómo seguir. */
void explicar_rechazo(const char *reto, const struct medicion *medicion);

#endif
