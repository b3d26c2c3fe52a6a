/* Lo que practica.sh le cuenta al alumno de sus notas. */
#ifndef PROGRESO_H
#define PROGRESO_H

#include "intentos.h"

/* Al acabar un intento: qué archivo entregar, y qué nota tiene. */
void cerrar_intento(const struct entrega *entrega, const struct nota *nota);
void escribir_aciertos(const struct nota *nota); /* «Predicciones: 1 de 4» */

/* Cada laboratorio y cada reto, con su nota, y por cuál seguir. */
void escribir_progreso(const char *alumno);

#endif
