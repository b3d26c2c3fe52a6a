/*
 * Una foto de la memoria de este proceso. Ni tomarla, ni imprimirla, ni hacer una pausa causan
 * fallos de página o usan el heap: lo que cambia entre dos fotos lo cambió el experimento.
 */
#ifndef FOTO_H
#define FOTO_H

#include "disponible.h"
#include "opciones.h"
#include "salida.h"
#include "smaps.h"

struct foto {
    cifra vmsize;                 /* de status, en KiB */
    struct uso uso;               /* de smaps_rollup */
    cifra maxrss, minflt, majflt; /* de getrusage; maxrss, en KiB */
};

/* Lo primero de un experimento: lee sus opciones y «pausa», y deja el proceso listo para medir. */
void preparar(int argc, char **argv, const char *ayuda, const struct opcion *opciones);

struct foto foto_tomar(void);
void foto_imprimir(struct foto foto);

/* Cierra una fase. Con «pausa», espera una línea; agotada la entrada, ya no espera más. */
void pausar(void);
void pausar_mirando(int pid); /* si el proceso que conviene mirar desde fuera es otro */

#endif
