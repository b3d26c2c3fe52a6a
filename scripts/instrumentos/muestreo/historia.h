/* Las muestras de una ejecución, en un espacio fijo: dure lo que dure, el pico no se pierde. */
#ifndef HISTORIA_H
#define HISTORIA_H

#include "consumo.h"

enum { MAX_PUNTOS = 300 };

struct punto {
    cifra us;
    struct memoria memoria;
    cifra procesos, minflt, majflt, hilos;
    cifra pss;
    cifra privada; /* la anónima y el swap, sin repetir lo que se comparte por un fork */
    cifra sonda;   /* sus propias páginas, que no cuentan en lo demás */
    /* Si valen 0, no se imprimen. */
    cifra descriptores, mapeos, en_archivos, vivos;
};

/* Empieza a ceros. Guarda la primera muestra, la última y la mayor de cada tramo de tiempo. */
struct historia {
    struct punto puntos[MAX_PUNTOS];
    size_t n;
    int duplicaciones; /* un tramo empieza durando 1 ms */
};

static inline const struct punto *historia_ultimo(const struct historia *historia)
{
    return &historia->puntos[historia->n - 1];
}

struct rafaga {
    cifra fallos, desde, hasta;
};

/* Para un comando, que nace sin fallos y sin memoria que medir. */
void historia_empezar_de_cero(struct historia *historia);
void historia_anotar(struct historia *historia, struct punto punto);
void historia_imprimir(const struct historia *historia);

/* El intervalo más corto que reúne la mitad de los fallos. */
struct rafaga historia_rafaga(const struct historia *historia);

#endif
