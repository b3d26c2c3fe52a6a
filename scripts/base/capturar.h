/* Ejecuta un programa y recoge en memoria lo que escribe: no hay archivos que limpiar. */
#ifndef CAPTURAR_H
#define CAPTURAR_H

#include "archivo.h"
#include "lanzador/lanzador.h"

struct comando {
    const char *const *argumentos;
    const char *carpeta;        /* NULL es la actual */
    bool callado;               /* su stderr se recoge también, en vez de verse */
    size_t contar_hasta;        /* si no es 0, la salida solo se cuenta, y ese es su límite */
    const char *const *entorno; /* los «NOMBRE=valor» que se añaden al nuestro */
};

struct captura {
    struct contenido salida, errores;
    int estado; /* como lo da una shell */
    size_t contados;
    bool agotada, desbordada;
};

/*
 * Vuelve cuando han terminado el programa y los que él haya lanzado. Los detiene al cumplirse el
 * plazo, si escriben sin parar y si a nosotros nos llega una señal.
 */
struct captura capturar(struct comando comando);

bool acabo_bien(const struct captura *captura);
char *como_termino(const struct captura *captura); /* «murió por la señal SEGV» */

/* Hace que la salida de un comando pase por nosotros, sin su FIN. Si hay copia, va también a ella.
 */
void quitar_fin(struct lanzamiento *l, FILE *copia);

#endif
