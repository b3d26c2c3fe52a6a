/* Las muestras de una ejecución, en un espacio fijo: dure lo que dure, el pico no se pierde. */
#ifndef HISTORIA_H
#define HISTORIA_H

#include "vigilancia.h"

enum { MAX_PUNTOS = 300 };

/* Empieza a ceros. Guarda la primera muestra, la última y la mayor de cada tramo de tiempo. */
struct historia {
    struct consumo puntos[MAX_PUNTOS];
    size_t n;
    int duplicaciones; /* un tramo empieza durando 1 ms */
};

static inline const struct consumo *historia_ultimo(const struct historia *historia)
{
    return &historia->puntos[historia->n - 1];
}

struct rafaga {
    cifra fallos, desde, hasta;
};

void historia_anotar(struct historia *historia, struct consumo punto);
void historia_imprimir(const struct historia *historia);

/* El intervalo más corto que reúne la mitad de los fallos. */
struct rafaga historia_rafaga(const struct historia *historia);

#endif
