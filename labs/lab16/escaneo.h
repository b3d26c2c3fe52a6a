/*
 * PAGEMAP_SCAN, de Linux 6.7: en vez de leer una entrada por página, se le pide al kernel que
 * busque. Así se salta un hueco de 1 TiB de una vez, y se reconoce la página de ceros.
 */
#ifndef ESCANEO_H
#define ESCANEO_H

#include <stdint.h>

enum { BUSCAR_PRESENTES = 1 << 3, BUSCAR_EN_SWAP = 1 << 4, BUSCAR_CEROS = 1 << 5 };

struct hallazgo {
    uint64_t inicio, fin, clases; /* direcciones, como en el struct page_region del kernel */
};

/*
 * Busca entre dos direcciones hasta «maximo» páginas de alguna de esas clases. Devuelve cuántos
 * hallazgos apuntó, que no pasan de ese máximo, o -1 si este kernel no sabe buscar.
 */
int escanear(int pagemap, uint64_t inicio, uint64_t fin, uint64_t clases, uint64_t maximo,
             struct hallazgo hallazgos[]);

#endif
