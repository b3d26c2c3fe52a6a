/* Frases para personas, dentro de una salida que también leen los scripts. */
#ifndef PROSA_H
#define PROSA_H

#include "cifra.h"
#include "fallar.h"

COMO_PRINTF void decir(const char *formato, ...); /* un párrafo, partido en líneas */

/* «12 MiB», «1,5 MiB», «40 KiB», «24 B». Dura hasta el final del programa. */
const char *tamano(cifra bytes);

#endif
