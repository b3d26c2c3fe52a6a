/* Leer los rangos de un laboratorio, o los de una carpeta. */
#ifndef CARGAR_H
#define CARGAR_H

#include "rangos.h"

bool tiene_rangos(const char *lab); /* una carpeta puede no traerlos */

/* Las tres se quejan con el archivo y la línea. Salga como salga, hay que liberarlos. */
bool rangos_abrir(const char *lab, struct rangos *rangos);
bool rangos_del_formato(const char *lab, int formato, struct rangos *rangos);
bool rangos_leer(struct contenido propio, struct contenido confusiones, const char *origen,
                 int formato, struct rangos *rangos);

#endif
