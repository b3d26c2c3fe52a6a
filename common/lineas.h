/*
 * Lee un archivo línea a línea sin pedir memoria: fopen y getline harían crecer el heap que
 * queremos medir. De una línea que no cabe se entrega el principio y se salta el resto, de modo
 * que su cola nunca pasa por una línea nueva.
 */
#ifndef LINEAS_H
#define LINEAS_H

#include <stdbool.h>
#include <stddef.h>

enum { LINEA_MAX = 32 * 1024 };

struct lineas {
    int fd;
    int error;      /* el errno de la apertura o de la lectura que falló */
    long numero;    /* de la última línea entregada */
    bool recortada; /* esa línea no cabía */
    bool sin_salto; /* esa línea no acababa en un salto */
    bool con_nulos; /* esa línea sigue tras un byte nulo */
    size_t inicio, fin;
    char bufer[LINEA_MAX + 1];
};

/* La ruta es relativa al directorio abierto dir, como en openat. NULL es la entrada estándar. */
void lineas_abrir(struct lineas *archivo, int dir, const char *ruta);

/* La línea siguiente, sin su LF o CRLF ni el BOM; NULL al acabar o tras un error. */
char *lineas_leer(struct lineas *archivo);

/* Devuelve el error, o 0. */
int lineas_cerrar(struct lineas *archivo);

#endif
