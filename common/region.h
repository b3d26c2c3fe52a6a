/* Una región del experimento, vista aparte del resto del proceso: sus cifras son exactas. */
#ifndef REGION_H
#define REGION_H

#include "cifra.h"

#include <stddef.h>

/* Cuántas de sus páginas da mincore por presentes. De un archivo, las que están en la caché. */
cifra region_presentes(char *inicio, size_t bytes);

/* Sus permisos y su Rss, o mapeada=0 si ya no existe, y el dibujo de sus páginas. */
void region_imprimir(const char *sujeto, void *inicio, size_t bytes);

/*
 * Prepara un mapeo recién hecho para medirlo, como hace a la vista el laboratorio 07: sin páginas
 * enormes y con su propia entrada en smaps. Si es MAP_FAILED, termina con el error de mmap.
 */
char *region_aislar(void *mapeo, size_t bytes);

/* Un byte de cada página. */
void region_escribir(volatile char *inicio, size_t bytes);
void region_leer(const volatile char *inicio, size_t bytes);

#endif
