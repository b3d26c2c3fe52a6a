/*
 * Las líneas de un archivo del usuario, leídas con getline. Usa el heap, así que un programa que
 * se mide a sí mismo debe usar lineas.h. De una línea demasiado larga se entrega el principio.
 */
#ifndef FLUJO_H
#define FLUJO_H

#include <stdbool.h>
#include <stdio.h>

enum { FLUJO_MAX_LINEA = 32 * 1024 };

struct flujo {
    int error;      /* el errno de la apertura o de la lectura que falló */
    long numero;    /* de la última línea entregada */
    bool recortada; /* esa línea no cabía */
    bool sin_salto; /* esa línea no acababa en un salto */
    bool con_nulos; /* esa línea sigue tras un byte nulo */

    int fd;
    FILE *archivo;
    char *linea;
    size_t capacidad, columna;
};

/* La ruta NULL es la entrada estándar. Hasta cerrarlo, el flujo no se puede copiar ni mover. */
void flujo_abrir(struct flujo *flujo, const char *ruta);

/* La línea siguiente, sin su LF o CRLF ni el BOM; NULL al acabar o tras un error. */
char *flujo_leer(struct flujo *flujo);

/* Devuelve el error, o 0. */
int flujo_cerrar(struct flujo *flujo);

#endif
