/* Los marcos de llamada de un perfil, y el reparto de la memoria entre las funciones que la piden.
 */
#ifndef MARCOS_H
#define MARCOS_H

#include "cifra.h"

#include <stddef.h>

struct parte {
    char *funcion;
    cifra bytes;
};

struct reparto {
    struct parte *partes;
    size_t n;
};

#define MARCO_BAJO_UMBRAL "(por debajo del umbral de Massif)"

const char *marco_nombrar(const char *etiqueta);
const char *marco_lugar(const char *marco); /* su « (archivo:línea)», su « (in biblioteca)» o "" */
char *marco_copiar(const char *texto, size_t bytes);

void reparto_apuntar(struct reparto *reparto, const char *marco, cifra bytes);
void reparto_agrupar(struct reparto *reparto); /* una parte por función, de mayor a menor */
cifra reparto_de(const struct reparto *reparto, const char *funcion);
void reparto_liberar(struct reparto *reparto);

#endif
