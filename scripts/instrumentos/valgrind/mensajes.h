/*
 * Los mensajes de Memcheck sobre un proceso. Tras cada uno viene su pila, de dentro afuera:
 *
 *     ==7== 4,096 bytes in 2 blocks are definitely lost in loss record 1 of 3
 *     ==7==    at 0x48417B4: malloc (vg_replace_malloc.c:381)
 *     ==7==    by 0x109146: atender (/casa/servidor.c:12)
 */
#ifndef MENSAJES_H
#define MENSAJES_H

#include "analisis.h"
#include "flujo.h"
#include "marcos.h"
#include "salida.h"

struct mensajes {
    const struct registro *proceso;
    struct flujo archivo;
    const char *linea; /* la que toca, sin su «==PID== »; NULL al acabar */
};

/* Un padre se abre antes que sus hijos, que heredan sus bibliotecas. */
void mensajes_abrir(struct mensajes *m, const struct analisis *analisis,
                    const struct registro *proceso);
void mensajes_avanzar(struct mensajes *m);
bool mensaje_dice(const struct mensajes *m, const char *frase);
cifra mensaje_direccion(const struct mensajes *m, const char *rotulo); /* la que sigue, o 0 */

/* Cada marco se guarda una sola vez, así que dos iguales tienen la misma dirección. */
struct pila {
    const struct llamada *marcos[MAX_MARCOS];
    int n;
    const struct llamada *sitio, *desde; /* los dos primeros del usuario; si no hay, el primero */
    bool propia, de_un_hilo;
    bool fuera_del_codigo; /* su primera dirección no es de ningún programa ni biblioteca */
};

struct pila mensajes_leer_pila(struct mensajes *m); /* la que sigue al mensaje que toca */

struct medida pila_marcos(const char *clave, const struct pila *pila); /* «marcos="4 7 9"» */
struct medida pila_funcion(const struct pila *pila);
struct medida pila_lugar(const struct pila *pila);
const char *llamada_lugar(const struct llamada *llamada); /* «cola.c:7», «libc.so.6» o "" */

#endif
