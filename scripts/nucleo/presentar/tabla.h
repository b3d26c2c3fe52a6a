/* Una salida como tablas alineadas, con una fila por fase y sujeto. */
#ifndef TABLA_H
#define TABLA_H

#include "nucleo/formato/lector.h"

void escribir_tablas(FILE *destino, const struct lectura *lectura);

#endif
