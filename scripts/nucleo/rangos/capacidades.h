/* La columna «requiere» de los rangos, frente al informe de entorno.sh. */
#ifndef CAPACIDADES_H
#define CAPACIDADES_H

#include "rangos.h"

/*
 * Por qué esa máquina no puede mostrar la fila, o NULL. Da también la primera capacidad de la que
 * el informe no habla, o NULL. Hay que liberar las dos.
 */
char *excusa(const struct rango *rango, const struct lectura *entorno, char **desconocida);

/* Si el informe habla de todas las capacidades que piden los rangos. */
bool entorno_basta(const struct rangos *rangos, const struct lectura *entorno);

#endif
