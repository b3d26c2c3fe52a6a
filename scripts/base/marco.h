/* Los marcos de una pila de llamadas, y de quién es la memoria que se pidió con ella. */
#ifndef MARCO_H
#define MARCO_H

#include <stdbool.h>
#include <stddef.h>

struct marco {
    const char *funcion; /* «ns::Cola::meter», sin argumentos; "" si no se sabe */
    const char *lugar;   /* «cola.c:7», «libc.so.6» o "" */
    const char *fuente;  /* su línea de código, si se leyó de un registro */
    const char *archivo; /* la ruta de ese código; solo la conocen los instrumentos */
    const char *texto;   /* como lo escribió Massif */
    int linea;
    bool propio; /* es código del usuario */
    int interes; /* de dos marcos ajenos, es mejor dueño el que tiene más */
};

/* Va de dentro afuera. */
struct camino {
    struct marco *marcos;
    size_t n;
};

/*
 * El objeto es la ruta de su programa o su biblioteca. Lo que no se sabe va como "". Un marco es
 * del usuario si tiene nombre, se sabe dónde está y no es del sistema.
 */
struct marco marco_crear(const char *funcion, const char *objeto, const char *archivo, int linea);

/*
 * El dueño y quienes lo llamaron: los marcos del usuario, con cada función una sola vez. Si no hay
 * ninguno, son unos pocos desde el de más interés.
 */
struct camino camino_visible(struct camino camino);
size_t primero_propio(struct camino camino); /* n si no hay ninguno */
bool camino_es_propio(struct camino camino);

/* «encolar (cola.c:7)», y «encolar (cola.c:7) < main (cola.c:31)». */
const char *marco_en_texto(const struct marco *marco);
const char *camino_en_texto(struct camino camino);
const char *camino_abreviado(struct camino camino); /* solo dice el lugar del primero */

#endif
