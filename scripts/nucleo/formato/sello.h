/*
 * La suma de control de una entrega. Delata lo que le hacen un editor o un programa de correo; no
 * es una firma, y cualquiera puede recalcularla. No debe cambiar nunca.
 */
#ifndef SELLO_H
#define SELLO_H

#include <stdbool.h>
#include <stdint.h>

/* Empieza en {0}. Ninguna de las dos ve las mayúsculas, las tildes ni las líneas en blanco. */
struct sello {
    uint32_t lineas; /* del texto, línea a línea */
    uint32_t signos; /* solo de sus signos, sin espacios ni saltos */
};

enum { BYTES_DEL_SELLO = sizeof "01234567-01234567" };

/* Deshace, en su sitio, las comillas tipográficas que pone un editor. */
char *enderezar_comillas(char *texto);

void sellar(struct sello *sello, const char *linea_llana);
char *escribir_sello(char texto[BYTES_DEL_SELLO], struct sello sello);

/* Si no coincide con el que lleva escrito, se queja de lo que le ha pasado. */
bool sello_intacto(struct sello sello, const char *escrito);

#endif
