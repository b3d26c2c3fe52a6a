/* Compara una salida con sus rangos. */
#ifndef COTEJO_H
#define COTEJO_H

#include "evaluar.h"
#include "veredictos.h"

/* Añade un veredicto por rango. Se queja de una salida con dos ejecuciones. */
bool cotejar(struct comparacion comparacion, struct veredictos *veredictos);

/* Como dictar, para lo que no llegó a medirse: se omite si un límite del proceso lo explica. */
void dictar_ausencia(struct comparacion comparacion, struct veredictos *veredictos,
                     struct veredicto veredicto);

#endif
