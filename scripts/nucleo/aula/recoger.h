/* Lo que entrega una clase, tal como llega: carpetas y ZIP, unos dentro de otros. */
#ifndef RECOGER_H
#define RECOGER_H

#include "examen.h"

/* Una nota por archivo, ya examinado, en orden. Un ZIP cuenta como una carpeta más. */
struct clase recoger_entregas(const char *ruta, const struct baremo *baremo);

struct cupo {
    size_t mib, archivos;
};

/*
 * Crea esa carpeta, lo extrae en ella y suma sus bytes a los descomprimidos. Si no puede, o si no
 * cabe en el cupo, se queja. Hay que borrar la carpeta aunque falle. Está en zip.c.
 */
enum problema abrir_zip(const char *ruta, struct cupo cupo, const char *carpeta,
                        size_t *descomprimidos);

#endif
