#ifndef CUENTA_H
#define CUENTA_H

#include "evaluar.h"

/* Una fórmula como en la pizarra: «región / 2048 = 8388608 B / 2048 = 4096 KiB». */
void escribir_cuenta(FILE *destino, const struct formula *formula, struct contexto *contexto,
                     const char *unidad);

#endif
