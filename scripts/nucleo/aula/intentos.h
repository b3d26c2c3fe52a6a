/* La carpeta entregas/ de un alumno: su último intento, y los anteriores al lado. */
#ifndef INTENTOS_H
#define INTENTOS_H

#include "nucleo/formato/entrega.h"

char *ruta_de_entrega(const struct entrega *entrega); /* hay que liberarla */

/* Uno más que los que ya hay de ese alumno y ese laboratorio. */
int intento_siguiente(const struct entrega *entrega);

/* La primera vez le pone fecha y aparta el intento anterior; después, solo lo completa. */
void guardar_intento(struct entrega *entrega, const char *opciones);

#endif
