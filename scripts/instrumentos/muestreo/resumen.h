/* «¿Cuánta memoria usa mi programa?», en una pantalla. */
#ifndef RESUMEN_H
#define RESUMEN_H

#include "historia.h"
#include "lupa.h"
#include "serie.h"
#include "vigilancia.h"

enum { CRECER_KIB = 256 }; /* menos puede ser el retraso de los contadores del kernel */

/* Empieza a ceros. */
struct resumen {
    /* Si se pone, se llama con cada muestra que vio a alguien, y puede completar su punto. */
    void (*al_medir)(void *datos, struct punto *punto);
    void *datos;
    cifra gastado_us; /* la CPU que al_medir gasta con su propio presupuesto */

    struct serie privada;
    struct tendencia tendencia; /* la suya, al acabar */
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
