/* Descomprimir un ZIP ajeno, con bsdtar, que se niega a salir de su carpeta. */
#ifndef ZIP_H
#define ZIP_H

#include "nucleo/formato/entrega.h"

struct cupo {
    size_t mib, archivos;
};

/*
 * Lo deja en una carpeta temporal nueva, que hay que borrar aunque falle, y suma sus bytes a los
 * descomprimidos. Si no puede, o no cabe en el cupo, se queja. Las señales deben estar aplazadas.
 */
enum problema abrir_zip(const char *ruta, struct cupo cupo, char **carpeta, size_t *descomprimidos);
void borrar_zip(char *carpeta);

#endif
