/* Por qué una medida no cumple su rango, como lo diría una persona. */
#ifndef REPROCHE_H
#define REPROCHE_H

#include "evaluar.h"

/*
 * «; se esperaba como mucho 264 KiB; el tuyo, 392 KiB. El porqué.», de la medida del contexto.
 * Todas devuelven un texto que hay que liberar.
 */
char *reprochar_medida(const struct rango *rango, struct contexto contexto, struct limites limites);

/* El caso y el detalle de una fila que cuenta frases o dibujos, en la fase del contexto. */
char *nombrar_frase(const struct rango *rango, const struct contexto *contexto);
char *reprochar_frase(const struct rango *rango, size_t veces, struct limites limites);

#endif
