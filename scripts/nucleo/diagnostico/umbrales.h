/* Todos los números de los que depende un diagnóstico, además de los quintos de tendencia.c. */
#ifndef UMBRALES_H
#define UMBRALES_H

#include "base/arena.h"
#include "hallazgos.h"
#include "nucleo/formato/numero.h"

enum {
    POCA_MEMORIA = 256 * KIB, /* menos puede ser el retraso de los contadores del kernel */
    BASTANTE_MEMORIA = MIB,   /* lo que debe subir algo que no es del usuario, o que se devuelve */
    MUCHA_MEMORIA = 8 * MIB,
    UN_MONTON = 8,             /* de bloques, hilos, descriptores, zombis o mapeos */
    UNOS_SUELTOS = 5,          /* descriptores o zombis al salir: más que un par de tuberías */
    DESVIACIONES = 5,          /* del error de muestreo, que una subida tiene que superar */
    PAUSA_MS = 250,            /* menos puede ser una máquina ocupada */
    ARRANQUE_MS = 1000,        /* lo que se llena antes es la carga de cualquier programa */
    TABLAS_DE_CUALQUIERA = 16, /* las páginas de tablas que gasta hasta el menor proceso */
};

/* Lo que es un hallazgo sin tener que subir: su menor tamaño, y su menor parte de aquello otro. */
static const struct umbral {
    const char *que;
    enum tipo tipo;
    int mib, porcentaje;
} UMBRALES[] = {
    {"copias", COPIAS, 10, 12},     /* de lo que compartían */
    {"archivos", ARCHIVOS, 8, 25},  /* de la memoria privada */
    {"enormes", ENORMES, 16, 33},   /* del RSS */
    {"perezosa", PEREZOSA, 8, 25},  /* del RSS */
    {"tablas", TABLAS, 4, 5},       /* del PSS */
    {"retenida", RETENIDA, 4, 100}, /* de lo que sigue vivo */
    {"pico", PICO, 8, 50},          /* de lo habitual */
};

#endif
