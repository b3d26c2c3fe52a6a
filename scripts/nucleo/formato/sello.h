/*
 * La suma de control de una entrega. Delata lo que le hacen un editor o un programa de correo; no
 * es una firma, y cualquiera puede recalcularla. No debe cambiar nunca.
 */
#ifndef SELLO_H
#define SELLO_H

#include <stdbool.h>

/* Deshace, en su sitio, las comillas tipográficas que pone un editor. */
char *enderezar_comillas(char *texto);

/*
 * Son dos sumas, como «01234567-89abcdef». La primera ignora las líneas en blanco, y la segunda,
 * todos los espacios y los saltos: así se distingue una línea partida de una cambiada.
 */
char *sello_de(const char *texto_llano);

/* Si el calculado no coincide con el escrito, se queja de lo que le ha pasado a la entrega. */
bool sello_intacto(const char *calculado, const char *escrito);

#endif
