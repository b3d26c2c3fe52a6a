/* El informe periódico. Lo que recuerda entre muestras es de tamaño fijo, y de quien lo llama. */
#ifndef INFORME_H
#define INFORME_H

#include "instrumentos/muestreo/discos.h"
#include "instrumentos/muestreo/vigilancia.h"

/* De toda la máquina. Dentro de un contenedor, es del anfitrión. */
struct sistema {
    cifra libre, total, slab, cache;
    cifra fallos, mayores, relecturas;
    struct disco disco;
};

struct muestra {
    cifra us; /* microsegundos desde la primera */
    struct sistema sistema;
    struct consumo consumo;
};

struct informe {
    bool con_proceso;
    struct muestra anterior;
    cifra muestras, fallos;
    struct {
        cifra fallos, desde, hasta;
    } rafaga;
};

void informe_muestra(struct informe *informe, const struct muestra *muestra);
void informe_resumen(const struct informe *informe, const struct vigilancia *v);

#endif
