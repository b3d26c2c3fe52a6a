/* Qué le pasó al programa juzgado. Solo cuenta el primer fallo: los demás suelen venir de él. */
#ifndef FALLO_H
#define FALLO_H

#include "cifra.h"

enum { CAUSA_DEL_FALLO = CAUSA_PROPIA + MAX_CAUSAS_PROPIAS - 1 };

const char *fallo_del_programa(void); /* su causa, o NULL */
cifra si_no_fallo(cifra valor);       /* el valor, o NA con esa causa */

/* El texto no puede llevar comillas dobles. */
__attribute__((format(printf, 1, 2))) void anotar_fallo(const char *formato, ...);
void anotar_senal(int senal); /* la que lo mató */

#endif
