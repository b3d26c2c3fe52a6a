/* Una magnitud a lo largo del tiempo, en un espacio fijo, y si crece. */
#ifndef SERIE_H
#define SERIE_H

#include "cifra.h"

enum { MAX_TRAMOS = 64 };

struct tramo {
    cifra suelo, techo;
};

/* Empieza a ceros. Sus tramos duran 1 ms, y el doble cada vez que se llena. */
struct serie {
    struct tramo tramos[MAX_TRAMOS];
    int n, duplicaciones;
    cifra origen_us, ultimo;
};

struct tendencia {
    bool crece;
    bool baja;        /* a ratos */
    cifra subida, us; /* la del suelo, sin contar el arranque, y en cuánto tiempo */
    cifra sostenida;  /* la subida, sin su mayor paso */
    cifra ruido;      /* lo más que un paso del suelo se aparta del paso medio */
    cifra nivel;      /* el suelo al final, antes de devolverlo todo para salir */
};

/* Un NA no se anota, y un instante que ya pasó cuenta como el último. */
void serie_anotar(struct serie *serie, cifra us, cifra valor);

/* Una con los mismos tramos, que siempre valió 0. Solo se suman las anotadas a la vez. */
struct serie serie_nula(const struct serie *modelo);
void serie_sumar(struct serie *total, const struct serie *parte);

/* Una subida menor que el mínimo no es crecer. */
struct tendencia serie_tendencia(const struct serie *serie, cifra minimo);

#endif
