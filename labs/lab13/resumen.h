/* «¿Cuánta memoria usa mi programa?», en una pantalla. Es lo que imprime scripts/memoria.sh. */
#ifndef RESUMEN_H
#define RESUMEN_H

#include "detalle.h"
#include "historia.h"

/* Empieza a ceros. */
struct resumen {
    struct historia historia;
    struct lupa lupa;
    cifra muestras, registrado;
    cifra mayor_visto; /* el mayor RSS de un solo proceso en una muestra */
    cifra mayor_virtual;
    struct punto pico;
    struct miembro mayores[MAX_MAYORES]; /* los del pico; los que sobran, a ceros */
};

void resumen_anotar(struct resumen *resumen, cifra us, const struct consumo *consumo,
                    const struct grupo *grupo);

/* Primero las muestras, y después las respuestas. */
void resumen_imprimir(const struct resumen *resumen, const struct grupo *grupo, const char *nombre);

#endif
