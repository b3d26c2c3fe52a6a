/* Un nombre no se escribe igual en una hoja que en la carpeta que hace Moodle. Todo se libera. */
#ifndef NOMBRES_H
#define NOMBRES_H

#include <stdbool.h>

char *nombre_de_grupo(const char *texto);

/* Llanas y en orden alfabético: «Peña, Ana» y «ANA PENA» dan « ana pena ». */
char *palabras_del_nombre(const char *nombre);

/* Si todas las de un nombre están entre las de otro. */
bool estan_todas(const char *unas, const char *otras);

bool es_anonimo(const char *carpeta); /* la de una corrección a ciegas */

#endif
