/* El informe periódico. Lo que recuerda entre muestras es de tamaño fijo, y de quien lo llama. */
#ifndef INFORME_H
#define INFORME_H

#include "muestra.h"

/* Cuánto creció cada total desde la muestra anterior. En la primera, «us» es 0 y no valen. */
struct cambios {
    cifra us, vigilados;
    cifra fallos, mayores, relecturas; /* de la máquina */
    cifra lecturas, bytes, ms;         /* de sus discos */
    cifra minflt, majflt, leidos;      /* del proceso */
};

struct informe {
    bool con_proceso;
    struct muestra anterior;
    cifra muestras, fallos;
    struct {
        cifra fallos, desde, hasta;
    } rafaga;
};

void informe_muestra(struct informe *informe, const struct muestra *muestra,
                     const struct cambios *cambios, const struct vigilancia *v);
void informe_resumen(const struct informe *informe, const struct vigilancia *v);

#endif
