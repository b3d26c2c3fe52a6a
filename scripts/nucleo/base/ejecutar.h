/* Ejecuta un programa y recoge en memoria lo que escribe: no hay archivos que limpiar. */
#ifndef EJECUTAR_H
#define EJECUTAR_H

#include "archivo.h"

struct comando {
    const char *const *argumentos;
    const char *carpeta; /* NULL es la actual */
    bool callado;        /* su stderr se recoge también, en vez de verse */
    size_t contar_hasta; /* si no es 0, la salida solo se cuenta, y ese es su límite */
};

struct ejecucion {
    struct contenido salida, errores;
    int estado; /* como lo da una shell */
    size_t contados;
    bool agotada, desbordada;
};

/*
 * Vuelve cuando han terminado el programa y los que él haya lanzado. Los detiene al cumplirse el
 * plazo, si escriben sin parar y si a nosotros nos llega una señal.
 */
struct ejecucion ejecutar(struct comando comando);
void ejecucion_liberar(struct ejecucion *ejecucion);

bool hay_programa(const char *nombre);

bool acabo_bien(const struct ejecucion *ejecucion);
char *como_termino(const struct ejecucion *ejecucion); /* «murió por la señal SEGV» */

#endif
