#ifndef CASOS_H
#define CASOS_H

#include "medir.h"

/* Repite el laboratorio con las opciones de cada fila «caso», mientras todo vaya bien. */
void probar_los_casos(struct encargo encargo, struct veredictos *veredictos);

#endif
