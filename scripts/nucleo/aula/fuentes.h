/* Las fuentes de una carpeta: qué programa forman, qué usan del kit y con qué se compilan. */
#ifndef FUENTES_H
#define FUENTES_H

#include "base/archivo.h"

#include <stdint.h>

struct fuente {
    char *nombre;
    struct contenido texto;
};

/* Sus .c, .h y .lua y su Makefile, por orden alfabético. */
struct fuentes {
    const char *carpeta;
    struct fuente *lista;
    size_t n;
};

/* Si no puede, se queja. Siempre hay que liberarlas. */
bool fuentes_leer(const char *carpeta, struct fuentes *fuentes);
void fuentes_liberar(struct fuentes *fuentes);

bool traen_makefile(const struct fuentes *fuentes);

/* El juez de un reto y su medir.lua están en la misma carpeta, pero se quedan en el kit. */
bool es_del_programa(const struct fuente *fuente);

/* El del archivo que tiene main; en Lua, el propio archivo. Si no hay uno solo, se queja: NULL. */
char *nombre_del_programa(const struct fuentes *fuentes);

/* Las carpetas del kit que hay que compilar con ellas, separadas por espacios. Se libera. */
char *lo_que_usan(const struct fuentes *fuentes);

/* Cambia si cambia una letra de ellas, o de lo que usan del kit. No mira las fechas. */
uint64_t huella_de_fuentes(const struct fuentes *fuentes);
uint64_t ampliar_huella(uint64_t huella, struct contenido contenido);

#endif
