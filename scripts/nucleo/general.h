/*
 * Los datos de la gráfica general: una fila por fase y una columna por serie, con su cabecera. Se
 * eligen los tamaños que más cambian o, si la salida no tiene ninguno, sus otras cifras.
 */
#ifndef GENERAL_H
#define GENERAL_H

#include "lector.h"

/* Como variables de gnuplot: la unidad del eje, y la magnitud que da su color a cada serie. */
void describir_general(FILE *destino, const struct lectura *salida);

/* Devuelve cuántas cifras ha escrito. */
size_t escribir_general(FILE *destino, const struct lectura *salida, bool de_texto);

#endif
