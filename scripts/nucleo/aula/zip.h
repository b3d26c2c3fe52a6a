/* Descomprime un ZIP ajeno con bsdtar, que se niega a escribir fuera de su carpeta. */
#ifndef ZIP_H
#define ZIP_H

#include "nucleo/formato/entrega.h"

struct cupo {
    size_t mib, archivos;
};

/*
 * Crea esa carpeta, lo extrae en ella y suma sus bytes a los descomprimidos. Si no puede, o si no
 * cabe en el cupo, se queja. Hay que borrar la carpeta aunque falle.
 */
enum problema abrir_zip(const char *ruta, struct cupo cupo, const char *carpeta,
                        size_t *descomprimidos);

#endif
