/* memoria.sh --heap: repite el comando bajo Valgrind, y el núcleo concilia las cifras. */
#ifndef HEAP_H
#define HEAP_H

#include "instrumentos/muestreo/resumen.h"

void heap_anunciar(void); /* antes de la primera ejecución */

/* El informe es el de esa ejecución, y argv, el de main. */
void heap_explicar(const struct vigilancia *v, const struct resumen *resumen, const char *informe,
                   char **argv);

#endif
