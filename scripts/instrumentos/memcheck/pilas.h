/*
 * Las pilas de llamadas de Memcheck. Tras cada mensaje viene la suya, de dentro afuera:
 *
 *     ==7== 4,096 bytes in 2 blocks are definitely lost in loss record 1 of 3
 *     ==7==    at 0x48417B4: malloc (vg_replace_malloc.c:381)
 *     ==7==    by 0x109146: atender (/casa/servidor.c:12)
 */
#ifndef VALGRIND_PILAS_H
#define VALGRIND_PILAS_H

#include "instrumentos/valgrind/analisis.h"
#include "instrumentos/valgrind/marcos.h"
#include "instrumentos/valgrind/mensajes.h"
#include "salida.h"

/* Cada una se guarda una sola vez, así que dos iguales tienen el mismo número. */
struct pila_de_memcheck {
    size_t numero;
    struct camino camino;
    struct marco dueno;
    const char *sitio;     /* el dueño, en texto */
    const char *desde;     /* la función del usuario que lo llamó, o NULL */
    bool fuera_del_codigo; /* su primera dirección no es de ningún programa ni biblioteca */
};

/* Apunta dónde cargó ese proceso sus bibliotecas. Va antes de leer sus pilas y las de sus hijos. */
void pilas_situar(const struct analizado *proceso);

/* La que sigue al mensaje que toca. Puede no tener marcos. */
const struct pila_de_memcheck *pila_leer(struct mensajes *m, const struct analizado *proceso);

struct medida pila_marcos(const char *clave, const struct pila_de_memcheck *pila); /* admite NULL */
struct medida pila_funcion(const struct pila_de_memcheck *pila);
struct medida pila_lugar(const struct pila_de_memcheck *pila);

#endif
