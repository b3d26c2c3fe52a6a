/* La memoria privada de un proceso, en partes que la suman. */
#ifndef PARTES_H
#define PARTES_H

#include "registro.h"

struct partes {
    entero pila, globales, heredada;
    entero en_bloques, cabeceras; /* de malloc */
    entero directa;               /* de mmap, y las pilas de los hilos */
    entero dudosa;                /* de malloc o de mmap: de los dos pidió más de lo que ocupa */
    entero retenida;              /* se le vio liberarla, y el asignador se la queda */
    entero resto;                 /* lo que la sonda no vio pedir */
    entero sin_tocar;             /* no entra en la suma: se pidió a malloc, y no está en RAM */
};

/* En ese instante de su cuenta. */
struct partes partes_en(const struct proceso *proceso, size_t instante);

/* En el pico, que pudo caer entre dos instantes. El proceso es el mayor de entonces. */
struct partes partes_del_pico(const struct registro *registro, const struct proceso *proceso);

/* Por qué no se sabe qué bloques de malloc tiene vivos, o NULL. */
const char *por_que_no_se_ve_su_malloc(const struct proceso *proceso);

#endif
