/* De una dirección de un programa o de una biblioteca a su función y su línea, con addr2line. */
#ifndef SIMBOLOS_H
#define SIMBOLOS_H

#include "marcos.h"

#include <stdbool.h>
#include <stddef.h>

/* Una dirección tiene varios si el compilador integró unas funciones en otras. */
struct simbolo {
    size_t direccion;  /* su índice */
    const char *marco; /* escrito como en marcos.h */
    const char *lugar; /* «cola.c:7», o NULL */
    enum interes interes;
};

/*
 * Entrega los de cada dirección, de dentro afuera; los que no tienen nombre, no. Con «en_text», las
 * direcciones cuentan desde la sección .text. Devuelve false si no pudo lanzar addr2line.
 */
bool simbolos_buscar(const char *objeto, bool en_text, const unsigned long *direcciones, size_t n,
                     void (*recibir)(struct simbolo simbolo, void *datos), void *datos);

#endif
