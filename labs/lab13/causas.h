/* Por qué puede faltarle una cifra al monitor, además de por las causas de cifra.h. */
#ifndef CAUSAS_H
#define CAUSAS_H

#include "cifra.h"

enum { YA_TERMINO = CAUSA_PROPIA, RETROCESO, SIN_DISCOS, SIN_INTERVALO };

static inline void definir_causas(void)
{
    causa_definir(YA_TERMINO, "el proceso ya terminó");
    causa_definir(RETROCESO, "el contador retrocedió");
    causa_definir(SIN_DISCOS, "no se ve ningún disco físico");
    causa_definir(SIN_INTERVALO, "hacen falta dos muestras");
}

#endif
