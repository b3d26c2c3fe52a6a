/*
 * Las entradas y las salidas, en memoria. Un hijo hereda como maxrss lo que ocupa su padre al
 * hacer fork (laboratorio 06), así que todo lo grande de un juez va aquí, y no en malloc ni en un
 * vector static: esta memoria no pasa a los hijos.
 */
#ifndef DATOS_H
#define DATOS_H

#include "cifra.h"

#include <stddef.h>

/* Empieza en {0}. Tras el primer añadido, bytes acaba siempre en un nulo. */
struct datos {
    char *bytes;
    size_t n, capacidad;
    cifra lineas;
};

__attribute__((format(printf, 2, 3))) void anadir(struct datos *datos, const char *formato, ...);
void anadir_bytes(struct datos *datos, const void *bytes, size_t n);
void vaciar(struct datos *datos);

/* El calloc de los jueces. Dura hasta el final. */
void *reservar(size_t bytes);

/* Un archivo entero; vacío si no existe. */
struct datos cargar(const char *ruta);

/* Escribe un archivo nuevo. Si ya existe, termina con un error. */
void guardar(const struct datos *datos, const char *carpeta, const char *nombre);

/* "correcto", o cuál es la primera línea distinta. */
const char *comparar(const struct datos *obtenido, const struct datos *esperado);

#endif
