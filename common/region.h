/* Una región del experimento, vista aparte del resto del proceso: sus cifras son exactas. */
#ifndef REGION_H
#define REGION_H

#include <stddef.h>

/* Sus permisos y su Rss, o mapeada=0 si ya no existe, y el dibujo de sus páginas. */
void region_imprimir(void *inicio, size_t bytes);

#endif
