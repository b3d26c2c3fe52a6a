/* Los veredictos de un laboratorio, y cómo se presentan. */
#ifndef VEREDICTOS_H
#define VEREDICTOS_H

#include "base.h"

#include <stdio.h>

enum fallo { BIEN, MAL, FALTA, OMITIDA, FALLOS };

struct veredicto {
    enum fallo fallo;
    char *caso;    /* «fase > medida = valor» */
    char *detalle; /* lo que se le añade si no está BIEN, con su puntuación */
    bool de_una_fase;
};

/* Empieza en {0}. */
struct veredictos {
    struct veredicto *lista;
    size_t n;
    int total[FALLOS];
};

extern const char *const NOMBRE_DEL_FALLO[FALLOS];

void dictar(struct veredictos *veredictos, struct veredicto veredicto); /* se queda sus textos */
void veredictos_liberar(struct veredictos *veredictos);

void escribir_veredicto(FILE *destino, const struct veredicto *veredicto);
void escribir_tap(FILE *destino, const struct veredicto *veredicto, const char *lab, int numero);
void escribir_totales(FILE *destino, const int total[FALLOS]);
int estado_de(const int total[FALLOS]);

#endif
