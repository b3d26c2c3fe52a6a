/* Cada clase de fila de expected/. Las dos funciones la añaden a los rangos, o se quejan. */
#ifndef FILAS_H
#define FILAS_H

#include "rangos.h"

enum { MAX_FILA = 2000 }; /* en bytes */

bool leer_fila(struct rangos *rangos, char *fila);
bool leer_consejo(struct rangos *rangos, char *fila); /* de confusiones.txt */

#endif
