/* Lo que practica.sh le cuenta al alumno de sus notas, y de lo que queda guardado. */
#ifndef PROGRESO_H
#define PROGRESO_H

#include "intentos.h"

/* Los pasos de un intento. Cada uno deja dicho qué pasa si llega un Ctrl-C. */
void empezar_intento(const struct entrega *entrega);
void avisar_si_empeora(const struct entrega *entrega, const struct nota *nota);
void entregar(struct entrega *entrega, const char *opciones);
void cerrar_intento(const struct entrega *entrega, const struct nota *nota);

void escribir_aciertos(const struct nota *nota); /* «Predicciones: 1 de 4» */

/* Cada laboratorio y cada reto, con su nota, y por cuál seguir. */
void escribir_progreso(const char *alumno);

#endif
