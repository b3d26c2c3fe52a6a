/* Una lista es un vector de textos con NULL al final, como argv. */
#ifndef LISTAS_H
#define LISTAS_H

#include "arena.h"

#define LISTA(...) ((const char *const[]){__VA_ARGS__, NULL})

size_t largo_de(const char *const *lista); /* NULL es una lista vacía */
char **palabras_de(const char *texto);     /* las que separan sus espacios */
const char **unir_listas(const char *const *una, const char *const *otra);

#endif
