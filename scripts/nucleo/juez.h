/* Compara una salida con sus rangos. */
#ifndef JUEZ_H
#define JUEZ_H

#include "rangos.h"
#include "veredictos.h"

/*
 * Añade un veredicto por rango. El entorno es el informe de entorno.sh, y puede estar vacío. Se
 * queja de una salida con dos ejecuciones.
 */
bool juzgar(const struct rangos *rangos, const struct lectura *entorno,
            const struct lectura *salida, const char *origen, struct veredictos *veredictos);

/* Si el informe habla de todas las capacidades que piden los rangos. */
bool entorno_basta(const struct rangos *rangos, const struct lectura *entorno);

#endif
