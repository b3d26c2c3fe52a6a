/* Qué líneas del programa tienen cada vez más memoria. No suelen ser las dueñas del pico. */
#ifndef CRECIMIENTO_H
#define CRECIMIENTO_H

#include "perfil.h"
#include "registro.h"

enum { CRECIMIENTOS = 3 };

struct crecimiento {
    char funcion[200], lugar[100];
    enum proposito proposito;
    const struct registro *proceso; /* puede ser NULL */
    cifra subida;                   /* 0 en los huecos de una lista */
    cifra hasta, al_final;
    bool sin_parar; /* aún subía cuando el programa dejó de pedir memoria */
};

/* Añade los de ese perfil a una lista, que empieza a cero y va de peor a mejor. */
void crecimiento_buscar(const struct perfil *perfil, const struct registro *proceso,
                        struct crecimiento lista[CRECIMIENTOS]);
void crecimiento_anotar(struct crecimiento lista[CRECIMIENTOS], struct crecimiento nuevo);

#endif
