/* Da a cada texto distinto un número: 0, 1, 2…, por orden de llegada. Empieza en {0}. */
#ifndef INDICE_H
#define INDICE_H

#include <stddef.h>
#include <stdint.h>

#define NINGUNO SIZE_MAX

struct indice {
    void *arbol;
    size_t n;
};

size_t indice_buscar(const struct indice *indice, const char *texto); /* NINGUNO si no está */
size_t indice_anotar(struct indice *indice, const char *texto);       /* si es nuevo, n crece */
void indice_liberar(struct indice *indice);

#endif
