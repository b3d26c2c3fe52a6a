/* Qué le pasa a un programa, según su registro. El mismo registro da siempre la misma respuesta. */
#ifndef DIAGNOSTICO_H
#define DIAGNOSTICO_H

#include "hallazgos.h"

struct diagnostico diagnostico_de(const struct registro *registro);

#endif
