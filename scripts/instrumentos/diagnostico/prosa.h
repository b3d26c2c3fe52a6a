/* Frases para personas, dentro de una salida que también leen los scripts. */
#ifndef PROSA_H
#define PROSA_H

#include "cifra.h"
#include "fallar.h"

COMO_PRINTF void decir(const char *formato, ...); /* añade al párrafo */
void decir_punto_y_aparte(void);                  /* lo imprime, partido en líneas */

/* «12 MiB», «1,5 MiB», «0,04 MiB». Duran hasta el final del programa. */
const char *en_mib(cifra kib);
const char *en_decimal(double valor);

/* Lista para pegar en una shell; si_no, si es larga o no se puede escribir sin riesgo. */
const char *como_orden(const char *const *palabras, const char *si_no);

#endif
