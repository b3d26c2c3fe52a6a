/* Un marco, como lo escribe Valgrind: «función (archivo.c:7)», «función (in x.so)» o «???». */
#ifndef VALGRIND_MARCOS_H
#define VALGRIND_MARCOS_H

#include "base/marco.h"

/* De un marco con fuente, Valgrind calla el objeto: se le da aparte, o como "". */
struct marco marco_de_valgrind(const char *texto, const char *objeto);

const char *firma_de(const char *texto); /* sin su lugar */

/* De «int ns::Cola<int>::meter(int) const [clone .isra.0]», «ns::Cola::meter». */
const char *abreviar_firma(const char *firma);

/* Los patrones son los de la shell, y van separados por espacios. */
bool cumple_alguno(const char *patrones, const char *nombre);

/* Algunas funciones de la libc dicen para qué es el bloque, y por tanto cómo se libera. */
enum proposito { DE_DATOS, DE_UN_HILO, DE_UN_ARCHIVO };
enum proposito proposito_de(struct camino pila);

#endif
