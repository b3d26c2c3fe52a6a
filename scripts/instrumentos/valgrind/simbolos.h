/* De una dirección de un programa o de una biblioteca a su función y su línea, con binutils. */
#ifndef SIMBOLOS_H
#define SIMBOLOS_H

#include "marcos.h"

/*
 * Deja en caminos[i], que empieza vacío, los marcos con nombre de direcciones[i]: son varios si el
 * compilador integró unas funciones en otras. Con «en_text», las direcciones cuentan desde la
 * sección .text. Si falla, se queja.
 */
bool simbolos_buscar(const char *objeto, bool en_text, const unsigned long *direcciones, size_t n,
                     struct camino *caminos);

/* Cambia cada símbolo de C++ o de Rust, como «_ZN4Cola5meterEi», por su firma. Admite NULL. */
bool simbolos_descifrar(const char **nombres, size_t n);

#endif
