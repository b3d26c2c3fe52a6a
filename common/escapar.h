#ifndef ESCAPAR_H
#define ESCAPAR_H

#include <stdio.h>

/*
 * Escribe un texto ajeno sin que pueda romper la línea ni dar órdenes al terminal: los controles
 * y los bytes que no son UTF-8 salen como \xNN, y los caracteres de «especiales», tras una barra.
 */
void escapar(FILE *destino, const char *texto, const char *especiales);

#endif
