/* El único lector de las opciones de una orden. */
#ifndef ARGUMENTOS_H
#define ARGUMENTOS_H

#include <stdbool.h>
#include <stddef.h>

/* Una opción lleva un valor («--lab lab07», «--lab=lab07»), o solo se pone («--tap»). */
struct admitida {
    const char *nombre; /* sin sus guiones */
    char **valor;       /* empieza en NULL */
    bool *puesta;
};

/*
 * Deja en los argumentos solo los que no son opciones, con NULL al final, y dice cuántos son. Tras
 * «--» no hay opciones. Termina con un error si una no existe, viene mal o trae dos valores.
 */
size_t leer_argumentos(char **argumentos, const struct admitida *admitidas, size_t n);

#endif
