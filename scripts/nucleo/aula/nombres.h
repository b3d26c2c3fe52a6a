/* Un nombre no se escribe igual en una hoja que en la carpeta que hace Moodle. */
#ifndef NOMBRES_H
#define NOMBRES_H

#include <stdbool.h>

/* Una hoja de cálculo les quita a los números los ceros de delante, así que aquí no cuentan. */
char *id_comparable(const char *id);

char *nombre_de_grupo(const char *texto);

/* Llanas y en orden alfabético: «Peña, Ana» y «ANA PENA» dan « ana pena ». */
char *palabras_del_nombre(const char *nombre);

/* Si todas las palabras de uno están en el otro, como cuando falta el segundo apellido. */
bool se_parecen(const char *uno, const char *otro);

bool es_anonimo(const char *carpeta); /* la de una corrección a ciegas */

#endif
