/* La única prueba de crecimiento del kit. Vale para bytes, hilos o descriptores. */
#ifndef TENDENCIA_H
#define TENDENCIA_H

#include <stddef.h>

/* De menos a más. */
enum marcha {
    ESTABLE,
    SE_LLENO, /* subió poco a poco al principio, y ahí se quedó */
    SUBIO,    /* subió buena parte del tiempo, pero paró, se frena o va a saltos */
    SIGUE     /* subió sin parar hasta el final */
};

struct tendencia {
    enum marcha marcha;
    size_t cima;      /* el índice del valor con el que dejó de subir */
    long long subida; /* hasta ahí, sin el arranque; 0 si es estable */
};

/* Los valores van a intervalos iguales. Una subida menor que el mínimo no cuenta. */
struct tendencia tendencia_de(const long long *valores, size_t n, long long minimo);

/* Lo que sube su suelo, sin el arranque, aunque sea de un solo salto. */
long long subida_de(const long long *valores, size_t n);

#endif
