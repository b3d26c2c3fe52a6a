/* Un proceso en una pantalla: sus mapeos grandes, en bloques; los medianos, en una fila. */
#ifndef MAPA_CUADRO_H
#define MAPA_CUADRO_H

#include "casillas.h"
#include "proceso.h"

void cuadro_pintar(const struct vista *vista, const struct proceso *proceso, bool siguiendo);

#endif
