/* Leer los rangos de un laboratorio, o los de una carpeta. */
#ifndef CARGAR_H
#define CARGAR_H

#include "nucleo/formato/guardada.h"
#include "rangos.h"

bool tiene_rangos(const char *lab); /* una carpeta puede no traerlos */

/* Las tres se quejan con el archivo y la línea. */
bool rangos_abrir(const char *lab, struct rangos *rangos);
bool rangos_del_formato(const char *lab, int formato, struct rangos *rangos);
bool rangos_leer(struct contenido propio, struct contenido confusiones, const char *origen,
                 int formato, struct rangos *rangos);

/*
 * El texto del curso trae un listado con su propia versión de un laboratorio, que imprime menos. Si
 * la salida es suya, da los rangos de ese listado; si no, los mismos que recibe.
 */
const struct rangos *rangos_de_la_guardada(const struct rangos *rangos,
                                           const struct guardada *guardada);

#endif
