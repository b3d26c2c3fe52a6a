/* Lo más bajo del núcleo: sus constantes, y los bloques de memoria para textos y vectores. */
#ifndef BLOQUES_H
#define BLOQUES_H

#include <stdarg.h>
#include <stddef.h>

#define COMO_PRINTF __attribute__((format(printf, 1, 2)))
#define CUANTOS(vector) (sizeof(vector) / sizeof *(vector))

enum { KIB = 1024, MIB = 1024 * 1024 };
enum { ESTADO_MAL = 1, ESTADO_ILEGIBLE = 2, ESTADO_OMITIDO = 77 };

/* Sin memoria, todas terminan con un error. */
void *pedir(size_t n, size_t bytes); /* a cero */
char *copiar(const char *texto);
COMO_PRINTF char *componer(const char *formato, ...);
__attribute__((format(printf, 1, 0))) char *vcomponer(const char *formato, va_list argumentos);

/* Deja sitio para el elemento n de un vector que empieza en NULL y crece de uno en uno. */
void *crecer(void *vector, size_t n, size_t bytes);
#define AGREGAR(vector, n, elemento)                                                               \
    ((vector) = crecer(vector, n, sizeof *(vector)), (vector)[n] = (elemento), (n)++)

/* Una lista es un vector de textos con NULL al final. */
size_t contar(const char *const *lista);
char **palabras_de(const char *texto); /* las que separan sus espacios */
void lista_liberar(char **lista);      /* con sus textos */

/* No copia los textos: se libera con free. */
const char **unir_listas(const char *const *una, const char *const *otra);

#endif
