/* Las fuentes de una carpeta, y qué programa forman. */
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

bool fuentes_leer(const char *carpeta, struct fuentes *fuentes); /* si no puede, se queja */
const char *makefile_de(const struct fuentes *fuentes);          /* su texto, o NULL */

/* El juez de un reto y su medir.lua están en la misma carpeta, pero se quedan en el kit. */
bool es_del_programa(const struct fuente *fuente);

/* El del archivo que tiene main; en Lua, el propio archivo. Si no hay uno solo, se queja: NULL. */
char *nombre_del_programa(const struct fuentes *fuentes);

/* Cambia si cambia una letra de ellas. */
uint64_t huella_de_fuentes(const struct fuentes *fuentes);

/* La sección «fuente» de una entrega. Si es demasiado grande, termina con un error. */
struct contenido guardar_fuentes(const struct fuentes *fuentes);

/* Las de esa sección, sin su Makefile. Sus nombres pueden ser cualquier cosa. */
struct fuentes fuentes_guardadas(const char *seccion);

/* Como nombre_del_programa, pero antes se queja de los nombres que no se pueden escribir. */
char *programa_guardado(const struct fuentes *fuentes);

#endif
