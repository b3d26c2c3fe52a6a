#ifndef CUENTA_H
#define CUENTA_H

#include "evaluar.h"

/* Una fórmula como en la pizarra: «región / 1024 = 4194304 B / 1024 = 4096 KiB». */
void escribir_cuenta(FILE *destino, const struct formula *formula, struct contexto *contexto,
                     const char *unidad);

#endif
