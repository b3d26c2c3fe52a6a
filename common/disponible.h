/* Un experimento que no cabe en la RAM debe negarse a empezar, no despertar al OOM killer. */
#ifndef DISPONIBLE_H
#define DISPONIBLE_H

#include "cifra.h"

#include <stddef.h>

/* Pasa a bytes los MiB que se van a ocupar. Si no caben en la RAM disponible, es un error. */
size_t exigir_memoria(cifra mib);

#endif
