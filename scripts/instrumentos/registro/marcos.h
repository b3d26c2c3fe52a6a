/* Los marcos de un registro. Cada uno se escribe una sola vez, y las pilas citan su número. */
#ifndef REGISTRO_MARCOS_H
#define REGISTRO_MARCOS_H

#include "base/marco.h"

/* Devuelve sus números, como «4 7 9». */
const char *marcos_apuntar(struct camino camino);

/* La fase «marcos». A los del usuario les añade su línea de código, si encuentra el archivo. */
void marcos_imprimir(void);

#endif
