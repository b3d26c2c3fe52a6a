/*
 * De una dirección de un programa o de una biblioteca a su función y su línea, con binutils. Estas
 * funciones devuelven NULL o, si fallan, por qué.
 */
#ifndef SIMBOLOS_H
#define SIMBOLOS_H

#include "marcos.h"

#include <stdbool.h>
#include <stddef.h>

/* Una dirección tiene varios si el compilador integró unas funciones en otras. */
struct simbolo {
    size_t direccion;    /* su índice */
    const char *firma;   /* «ns::Cola<int>::meter(int)» */
    const char *archivo; /* la ruta de su fuente, o NULL */
    long linea;
    const char *marco; /* todo junto, escrito como en marcos.h */
};

/*
 * Entrega los de cada dirección, de dentro afuera; los que no tienen nombre, no. Con «en_text», las
 * direcciones cuentan desde la sección .text.
 */
const char *simbolos_buscar(const char *objeto, bool en_text, const unsigned long *direcciones,
                            size_t n, void (*recibir)(struct simbolo simbolo, void *datos),
                            void *datos);

/* Cambia cada símbolo de C++ o de Rust, como «_ZN4Cola5meterEi», por su firma. */
const char *simbolos_descifrar(const char **const *nombres, size_t n);

#endif
