/* La línea de comandos de coste_tabla: el detalle de un solo caso, o de una lista de claves. */
#ifndef CONSULTA_H
#define CONSULTA_H

#include "patrones.h"

extern const char *const LUA[VERSIONES];
extern enum version primera_version, ultima_version; /* las que deja --lua */

/* Lee las opciones. Devuelve false si no se ha preguntado por nada. */
bool atender_consulta(int argc, char **argv);

void imprimir_coste(const char *sujeto, struct coste coste, cifra n);

#endif
