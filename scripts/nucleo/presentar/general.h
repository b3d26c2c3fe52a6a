/*
 * Los datos de la gráfica general: una fila por fase y una columna por serie, con su cabecera. Se
 * eligen los tamaños que más cambian o, si la salida no tiene ninguno, sus otras cifras.
 */
#ifndef GENERAL_H
#define GENERAL_H

#include "nucleo/formato/lector.h"

/*
 * Devuelve cuántas cifras ha escrito. En las variables de gnuplot deja la unidad del eje, y la
 * magnitud que da su color a cada serie.
 */
size_t escribir_general(FILE *destino, FILE *variables, const struct lectura *salida,
                        bool de_texto);

#endif
