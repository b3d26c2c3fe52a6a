/* Lo que hay que recompilar en el kit lo decide make, y nadie más. */
#ifndef COMPILAR_H
#define COMPILAR_H

#include <stdbool.h>
#include <stdio.h>

/* Ejecuta make en una carpeta, y copia lo que diga en «mensajes». Si falla, se queja. */
bool llamar_a_make(const char *carpeta, const char *const *argumentos, FILE *mensajes,
                   const char *que_es);

/* Lo mismo en la carpeta del kit, con los objetivos separados por espacios. */
bool compilar_en_el_kit(const char *objetivos, FILE *mensajes, const char *que_es);

#endif
