/*
 * De vuelta al cuaderno del docente. Las dos escriben su hoja con las notas, y dicen por stderr
 * quién no ha entregado y qué entregas no son de ninguna fila.
 */
#ifndef LIBRETA_H
#define LIBRETA_H

#include "hoja.h"
#include "notas.h"

void rellenar_moodle(FILE *destino, struct hoja *hoja, struct clase clase);
void rellenar_lista(FILE *destino, struct hoja *hoja, struct clase clase);

#endif
