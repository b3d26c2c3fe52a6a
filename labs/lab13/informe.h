/* El informe periódico. Lo que recuerda entre muestras es de tamaño fijo, y de quien lo llama. */
#ifndef INFORME_H
#define INFORME_H

#include "cgroup.h"
#include "consumo.h"
#include "sistema.h"

struct muestra {
    cifra us; /* microsegundos desde la primera */
    struct sistema sistema;
    struct consumo consumo;
};

/* Empieza a ceros, salvo con_proceso y el cgroup. */
struct informe {
    bool con_proceso;
    struct cgroup cgroup;
    struct muestra anterior;
    cifra limite, muestras, pico_muestreado, pico_registrado, fallos;
    struct {
        cifra fallos, desde, hasta;
    } rafaga;
};

void informe_muestra(struct informe *informe, const struct muestra *muestra);
void informe_resumen(const struct informe *informe);

#endif
