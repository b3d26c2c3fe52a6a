/* Lo que practica.sh le cuenta al alumno de sus notas. */
#ifndef PROGRESO_H
#define PROGRESO_H

#include "intentos.h"

/* Las dos avisan de que un intento sustituye al anterior. La primera abre además su borrador. */
void empezar_intento(const struct entrega *entrega, int nota_anterior);
void avisar_si_empeora(const struct nota *nota, int nota_anterior);

/* Al acabar un intento: qué archivo entregar, y qué nota tiene. */
void cerrar_intento(const struct entrega *entrega, const struct nota *nota);
void escribir_aciertos(const struct nota *nota); /* «Predicciones: 1 de 4» */

/* Cada laboratorio y cada reto, con su nota, y por cuál seguir. */
void escribir_progreso(const char *alumno);

#endif
