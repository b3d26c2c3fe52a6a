/* Compara una salida con sus rangos. */
#ifndef COTEJO_H
#define COTEJO_H

#include "veredictos.h"

enum rigor {
    SOLO_LA_LECCION, /* los controles no cuentan para una nota */
    LO_QUE_HAYA,     /* una salida guardada puede ser anterior a lo que mira un control */
    TODO,
};

struct comparacion {
    const struct rangos *rangos;
    const struct lectura *entorno; /* el informe de entorno.sh; puede estar vacío */
    const struct lectura *salida;
    const char *origen;
    enum rigor rigor;
};

/* Añade un veredicto por rango. Se queja de una salida con dos ejecuciones. */
bool cotejar(struct comparacion comparacion, struct veredictos *veredictos);

/*
 * El mismo veredicto, pero OMITIDA si el entorno no tiene lo que requiere su fila. Un límite del
 * proceso explica además lo que falte, y que el laboratorio muera, pero nunca una cifra equivocada.
 */
struct veredicto excusado(struct comparacion comparacion, struct veredicto veredicto);

#endif
