/*
 * Qué esconde cada caja del reto 10. Lo usan el servicio, para hacerlo, y el núcleo, para
 * calificarlo; por eso solo depende de la libc. No debe cambiar nunca: las entregas dependen de
 * ello.
 */
#ifndef PLAN_H
#define PLAN_H

#include <stddef.h>

enum { ORDENES_DE_LA_CAJA = 12, FALLOS_DE_LA_CAJA = 3, SIN_ORDEN = -1 };

/* Los tamaños son múltiplos de la mayor página, y por eso valen lo mismo en cualquier máquina. */
enum { MAYOR_PAGINA = 64 * 1024, MENOR_FALLO = 2 * MAYOR_PAGINA, MAYOR_FALLO = 16 * MAYOR_PAGINA };

enum efecto {
    /* Los fallos. */
    PERDIDOS,
    CACHE,
    MAPEOS,
    HILOS,
    MEMFD,
    HUECOS,
    /* Los señuelos. */
    CACHE_ACOTADA,
    RESERVA,
    PICO,
    INOCUA,
    CLASES_DE_FALLO = CACHE_ACOTADA
};

struct papel {
    int orden, previa; /* con una previa, solo tiene efecto justo detrás de ella */
    enum efecto efecto;
    size_t bytes;
};

/* Primero van los fallos, y el último de ellos es el de dos órdenes. */
struct plan {
    struct papel papeles[ORDENES_DE_LA_CAJA];
};

extern const char *const NOMBRE_DE_ORDEN[ORDENES_DE_LA_CAJA];
int buscar_orden(const char *nombre); /* SIN_ORDEN si no lo es */

/* La etiqueta dice de qué alumno y de qué intento es la caja. */
struct plan plan_de(const char *etiqueta);

#endif
