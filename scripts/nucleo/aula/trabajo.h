/* La carpeta de un estudiante: llenarla y compilarla. */
#ifndef TRABAJO_H
#define TRABAJO_H

#include "fuentes.h"

/*
 * Las escribe en una carpeta que ya existe, con el Makefile de ese laboratorio si no traen el suyo.
 * «kit» es la ruta del kit vista desde ella. Si no puede, se queja.
 */
bool copiar_fuentes(const struct fuentes *fuentes, const char *destino, const char *lab,
                    const char *kit);

/*
 * Las compila siempre, porque una copia o un ZIP traen fechas que engañan a make. Tarda poco: lo
 * que usan del kit ya está compilado. Sin Makefile, o si su carpeta es de solo lectura, lo hace
 * bajo ./.build/. Devuelve la ruta del programa; si no compila, se queja y devuelve NULL.
 */
char *compilar_fuentes(const struct fuentes *fuentes, const char *nombre, FILE *mensajes);

#endif
