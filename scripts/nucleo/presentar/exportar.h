/* Una salida para otros programas: una fila por medida. */
#ifndef EXPORTAR_H
#define EXPORTAR_H

#include "nucleo/formato/lector.h"

void escribir_csv(FILE *destino, const struct lectura *lectura);
void escribir_json(FILE *destino, const struct lectura *lectura);

/* Un texto que sigue siendo texto en una hoja de cálculo, y lo que va detrás: coma o salto. */
void escribir_celda(FILE *destino, const char *texto, char detras);

void escribir_html(FILE *destino, const char *texto); /* sigue siendo texto */

#endif
