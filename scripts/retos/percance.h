/* Qué le pasó al programa juzgado. Solo cuenta el primer percance: los demás suelen venir de él. */
#ifndef PERCANCE_H
#define PERCANCE_H

#include "cifra.h"

enum { CAUSA_DEL_PERCANCE = CAUSA_PROPIA + MAX_CAUSAS_PROPIAS - 1 };

const char *percance_del_programa(void); /* su causa, o NULL */
cifra salvo_percance(cifra valor);       /* el valor, o NA con esa causa */

/* El texto no puede llevar comillas dobles. Devuelven si este percance es el primero. */
__attribute__((format(printf, 1, 2))) bool anotar_percance(const char *formato, ...);
bool anotar_senal(int senal); /* la que lo mató */

#endif
