/* Por qué puede faltarle una cifra al monitor, además de por las causas de cifra.h. */
#ifndef CAUSAS_H
#define CAUSAS_H

#include "cifra.h"

enum {
    YA_TERMINO = CAUSA_PROPIA,
    RETROCESO,
    SIN_DISCOS,
    SIN_INTERVALO,
    SIN_MUESTRA,
    SIN_DETALLE,
    MUY_BREVE,
    HEREDADO,
    SIN_ARRANCAR,
    SIN_REPARTO
};

static inline void definir_causas(void)
{
    causa_definir(YA_TERMINO, "el proceso ya terminó");
    causa_definir(RETROCESO, "el contador retrocedió");
    causa_definir(SIN_DISCOS, "no se ve ningún disco físico");
    causa_definir(SIN_INTERVALO, "hacen falta dos muestras");
    causa_definir(SIN_MUESTRA, "terminó antes de que una muestra lo viera");
    causa_definir(SIN_DETALLE, "no dio tiempo a leer smaps cerca del pico");
    causa_definir(MUY_BREVE, "duró muy poco, o hay muy pocas muestras");
    causa_definir(HEREDADO, "no supera lo que el comando heredó del monitor");
    causa_definir(SIN_ARRANCAR, "aún no había arrancado");
    causa_definir(SIN_REPARTO, "este kernel no reparte las páginas comunes");
}

#endif
