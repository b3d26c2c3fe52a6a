/* Los procesos que se piden: su árbol, su desglose por mapeos y su total. */
#ifndef GRUPO_H
#define GRUPO_H

#include "proceso.h"
#include "salida.h"

enum { PID_INVALIDO = CAUSA_PROPIA, SIN_REPARTO };

/* Hasta tres medidas más, que acompañan a las de memoria en su línea. */
#define OTRAS(...) ((struct medida[3]){__VA_ARGS__})

struct grupo {
    struct uso (*medir)(const struct proceso *proceso, bool de_este_kernel);
    void (*imprimir)(const char *sujeto, const struct uso *uso, const struct medida otras[3]);
    bool arbol, mapeos;
    const char *otro_proc;

    /* Lo que deja grupo_recorrer. */
    struct uso total;
    int leidos;
    bool parcial, con_fallos;
};

void grupo_recorrer(struct grupo *grupo, char **pids);

#endif
