/* Da a cada texto distinto un número: 0, 1, 2…, por orden de llegada. Empieza en {0}. */
#ifndef INDICE_H
#define INDICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NINGUNO SIZE_MAX

struct indice {
    struct nodo_del_indice *raiz;
    size_t n;
};

size_t indice_buscar(const struct indice *indice, const char *texto); /* NINGUNO si no está */

/* Si el texto es nuevo, lo copia en la arena en uso, y n crece. */
size_t indice_anotar(struct indice *indice, const char *texto);
bool es_nuevo(struct indice *indice, const char *texto); /* y lo anota */

/* Añade esos bytes a una huella, con FNV-1a. Las claves del reto 10 dependen de ella. */
uint64_t ampliar_huella_con(uint64_t huella, const char *bytes, size_t n);

#endif
