/* Lo que practica.sh le pregunta al alumno. Cada función devuelve una sección de la entrega. */
#ifndef DIALOGO_H
#define DIALOGO_H

#include "preguntas.h"

struct contenido pedir_predicciones(const struct rangos *rangos, struct turno turno);
struct contenido pedir_explicacion(void);
struct contenido pedir_diagnostico(void); /* la explicación de un reto */

#endif
