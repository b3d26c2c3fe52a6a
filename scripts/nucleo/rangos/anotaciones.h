/* Lo que acompaña a las cifras y ningún rango mira: sus cambios, sus causas y la página. */
#ifndef ANOTACIONES_H
#define ANOTACIONES_H

#include "veredictos.h"

/* Cada una añade un MAL, o nada. */
void revisar_anotaciones(struct comparacion comparacion, struct veredictos *veredictos);
void revisar_pagina(struct comparacion comparacion, struct veredictos *veredictos);

#endif
