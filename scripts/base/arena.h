/*
 * La memoria de las herramientas. Todo lo que se pide queda en una arena, y no se libera pieza a
 * pieza: la arena general dura hasta que el programa termina. Un trabajo grande que se repite, como
 * leer cada entrega de una clase, usa otra arena y la vacía entera:
 *
 *     struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
 *     const char *alumno = leer_la_entrega();
 *     arena_usar(anterior);
 *     nota->alumno = copiar(alumno);
 *     arena_vaciar(&de_paso);
 */
#ifndef ARENA_H
#define ARENA_H

#include "avisos.h"

#include <stdarg.h>
#include <stddef.h>

#define CUANTOS(vector) (sizeof(vector) / sizeof *(vector))

/* Es el principio de un anillo de bloques, así que no se puede copiar mientras tenga alguno. */
struct arena {
    struct arena *anterior, *siguiente;
};

/* Lo que se pida desde ahora va a esa arena o, con NULL, a la general. Devuelve la que había. */
struct arena *arena_usar(struct arena *arena);
void arena_vaciar(struct arena *arena);

/* Sin memoria, todas terminan con un error. */
void *pedir(size_t n, size_t bytes); /* a cero */
char *copiar(const char *texto);
COMO_PRINTF char *componer(const char *formato, ...);
__attribute__((format(printf, 1, 0))) char *vcomponer(const char *formato, va_list argumentos);

/* Como componer, pero el texto solo vale hasta la siguiente llamada. Es para un bucle largo. */
COMO_PRINTF char *componer_provisional(const char *formato, ...);

/* Como realloc. Un bloque que ya existía sigue en su arena, aunque ahora se use otra. */
void *agrandar(void *bloque, size_t n, size_t bytes);

/* Deja sitio para el elemento n de un vector que empieza en NULL y crece de uno en uno. */
void *crecer(void *vector, size_t n, size_t bytes);
#define AGREGAR(vector, n, elemento)                                                               \
    ((vector) = crecer(vector, n, sizeof(__typeof__(*(vector)))), (vector)[n] = (elemento), (n)++)

#endif
