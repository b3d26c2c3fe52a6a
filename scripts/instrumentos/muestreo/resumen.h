/* «¿Cuánta memoria usa mi programa?», en una pantalla. */
#ifndef RESUMEN_H
#define RESUMEN_H

#include "detalle.h"
#include "historia.h"
#include "vigilancia.h"

/* Empieza a ceros. */
struct resumen {
    struct historia historia;
    struct lupa lupa;
    cifra muestras;
    cifra mayor_visto; /* el mayor RSS de un solo proceso en una muestra */
    cifra mayor_virtual;
    struct punto pico;
    struct miembro mayores[MAX_MAYORES]; /* los del pico; los que sobran, a ceros */
};

/* Arranca lo que abrió vigilancia_abrir, y lo mide hasta el final. Devuelve su estado. */
int resumen_seguir(struct resumen *resumen, struct vigilancia *v);

void resumen_imprimir(const struct resumen *resumen, const struct vigilancia *v);

/* Todo seguido, con las muestras delante: «monitor --resumen». */
int resumir(struct vigilancia *v);

#endif
