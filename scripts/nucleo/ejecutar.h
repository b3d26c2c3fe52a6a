/* Ejecuta un programa y recoge en memoria lo que escribe: no hay archivos que limpiar. */
#ifndef EJECUTAR_H
#define EJECUTAR_H

#include "archivo.h"

struct comando {
    const char *const *argumentos;
    const char *carpeta; /* NULL es la actual */
    bool callado;        /* su stderr se recoge también, en vez de verse */
};

struct ejecucion {
    struct contenido salida, errores;
    int estado; /* como lo da una shell */
    bool agotada, desbordada;
};

/*
 * Vuelve cuando han terminado el programa y los que él haya lanzado. Los detiene al cumplirse el
 * plazo, si escriben sin parar y si a nosotros nos llega una señal.
 */
struct ejecucion ejecutar(struct comando comando);
void ejecucion_liberar(struct ejecucion *ejecucion);

bool acabo_bien(const struct ejecucion *ejecucion);
char *como_termino(const struct ejecucion *ejecucion); /* «murió por la señal SEGV» */

#endif
