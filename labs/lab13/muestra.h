/* Una muestra: lo que marcan los contadores del kernel en un instante. */
#ifndef MUESTRA_H
#define MUESTRA_H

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
    struct consumo consumo; /* del proceso vigilado y sus descendientes */
    cifra vigilados;        /* sus fallos o, si no hay proceso, los de la máquina */
};

struct muestra tomar_muestra(struct vigilancia *v, bool con_proceso, cifra us);

#endif
