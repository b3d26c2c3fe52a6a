/* Todo lo que las herramientas saben de letras y de bytes. El UTF-8 lo entiende la libc. */
#ifndef TEXTO_H
#define TEXTO_H

#include "listas.h"

#include <string.h>

#define DIGITOS "0123456789"
#define LETRAS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define BOM "\xEF\xBB\xBF"

/* Lo primero del programa: texto en UTF-8, y números con punto, sea cual sea la locale. */
bool texto_iniciar(void);

/* Casi siempre basta la primera letra, y en un registro largo se comparan millones. */
static inline bool igual(const char *uno, const char *otro)
{
    return *uno == *otro && (!*uno || strcmp(uno, otro) == 0);
}

bool empieza(const char *texto, const char *principio);
bool es_utf8(const char *texto);
size_t caracteres(const char *texto);
size_t ancho(const char *texto); /* en columnas de un terminal */

/* Si el texto entero casa con un patrón donde * es cualquier cosa. */
bool cumple_patron(const char *patron, const char *texto);
/* Si casa con una expresión regular extendida. Es más lento. */
bool cumple_regex(const char *expresion, const char *texto);

/* Estas cambian el texto en su sitio, sin alargarlo, y lo devuelven. */
char *recortar(char *texto);
char *sin_controles(char *texto); /* cada uno pasa a «?» */
char *imprimible(char *texto);    /* y también lo que no es un carácter */
char *limpiar(char *texto);       /* sin BOM, colores, controles ni espacios raros */
char *allanar(char *texto);       /* sin mayúsculas, tildes ni espacios dobles */
char *sin_comillas(char *texto);  /* el contenido de un texto del kit; los \xNN siguen escritos */

/* Devuelve el texto hasta el separador, recortado, y deja *resto detrás; NULL si no queda más. */
char *separar(char **resto, const char *separador);

/* Estas devuelven un texto nuevo. */
char *llano(const char *texto);                  /* así se comparan los nombres */
char *identidad(const char *alumno);             /* sin mayúsculas, pero Peña no es Pena */
char *acortar(const char *texto, size_t maximo); /* en caracteres, con «…» si sobraban */
char *cambiar(const char *texto, const char *viejo, const char *nuevo);
char *con_comillas(const char *texto);    /* como escribe un texto el kit */
char *para_la_shell(const char *palabra); /* entre comillas, si las necesita */

#endif
