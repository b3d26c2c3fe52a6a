/* El programa del reto 10: compilar el de un alumno, y saber de quién es uno. */
#ifndef FABRICA_H
#define FABRICA_H

#include "nucleo/rangos/preguntas.h"

/* Si había otra caja, la aparta. Si no puede, termina con un error. */
void fabricar_caja(struct turno turno, const char *destino);

/* El intento que lleva escrito ese programa; 0 si no es una caja de ese alumno. */
int intento_de_la_caja(const char *ruta, const char *alumno);

#endif
