/*
 * PAGEMAP_SCAN, de Linux 6.7: en vez de leer una entrada por página, se le pide al kernel que
 * busque. Así se salta un hueco de 1 TiB de una vez, y se reconoce la página de ceros.
 */
#ifndef ESCANEO_H
#define ESCANEO_H

#include <stdbool.h>
#include <stdint.h>

enum { LOTE = 512 }; /* las entradas que se leen juntas: con páginas de 4 KiB, una tabla */

#define ENTRADA_DE_CEROS (3ULL << 62) /* presente y en swap a la vez: el kernel nunca la da */

bool hay_escaneo(int pagemap);

/* La primera página, desde esa, en la que puede haber algo. */
uint64_t saltar_hueco(int pagemap, uint64_t desde, uint64_t fin);

/* Cambia por ENTRADA_DE_CEROS las de un lote que apuntan a la página de ceros. */
void marcar_ceros(int pagemap, uint64_t entradas[], uint64_t primera, uint64_t n);

#endif
