/* El único lector de las opciones de una orden. */
#ifndef ARGUMENTOS_H
#define ARGUMENTOS_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Una opción lleva un valor («--lab lab07», «--lab=lab07»), o solo se pone («--tap»). Se escribe
 * entera, porque una abreviatura dejaría de valer el día que llegase otra parecida.
 */
struct admitida {
    const char *nombre; /* sin sus guiones */
    char **valor;       /* empieza en NULL */
    bool *puesta;
};

/*
 * Lee las opciones del principio, y devuelve el primer argumento que no es una de ellas. Termina
 * con un error si a una le falta su valor o trae dos.
 */
char **saltar_opciones(char **argumentos, const struct admitida *admitidas, size_t n);

/*
 * Las lee todas, hasta «--», y rechaza las desconocidas. Deja en los argumentos solo los que no son
 * opciones, con NULL al final, y dice cuántos son.
 */
size_t leer_argumentos(char **argumentos, const struct admitida *admitidas, size_t n);

/* Termina con un error o, si el argumento pide ayuda, con la del script. */
_Noreturn void no_entiendo(const char *argumento);

#endif
