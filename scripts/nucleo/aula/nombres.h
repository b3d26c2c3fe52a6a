/* Un nombre no se escribe igual en una hoja que en la carpeta que hace Moodle. Todo se libera. */
#ifndef NOMBRES_H
#define NOMBRES_H

#include <stdbool.h>

char *nombre_de_grupo(const char *texto);

/* Llanas y en orden alfabético: «Peña, Ana» y «ANA PENA» dan « ana pena ». */
char *palabras_del_nombre(const char *nombre);

/* Si todas las del primero están entre las del segundo. */
bool cabe_en_el_nombre(const char *corto, const char *largo);

bool es_anonimo(const char *carpeta); /* la de una corrección a ciegas */

#endif
