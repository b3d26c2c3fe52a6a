/* El perfil de Massif de cada proceso de un comando, completado hasta su salida. */
#ifndef PICOS_H
#define PICOS_H

#include "analisis.h"
#include "crecimiento.h"

struct pico_de_proceso {
    const struct registro *proceso;
    cifra pico, al_final;
    struct crecimiento crece[CRECIMIENTOS];
};

/*
 * Uno por registro, de mayor a menor; hay que liberarlo con free. Los procesos sin cifras van
 * detrás, y los que ni siquiera dejaron perfil, los últimos. NULL si ninguno lo dejó.
 */
struct pico_de_proceso *picos_medir(struct analisis *analisis);

void picos_imprimir(const struct pico_de_proceso *picos, size_t n); /* la fase «procesos» */

#endif
