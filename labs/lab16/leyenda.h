/* Qué significa cada casilla y, en cifras que se leen de lejos, cuánto hay en cada estado. */
#ifndef LEYENDA_H
#define LEYENDA_H

#include "casillas.h"

/* Devuelve las filas que ocupó: menos, y sin cifras, en un terminal pequeño. */
int leyenda_pintar(const struct vista *vista, int filas, int columnas);

#endif
