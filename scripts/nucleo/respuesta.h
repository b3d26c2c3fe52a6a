#ifndef RESPUESTA_H
#define RESPUESTA_H

#include <stdbool.h>

/* Pasa lo que alguien teclea a un número en la unidad de la pregunta. «No sé» es NAN. Si no puede,
 * se queja. */
bool leer_respuesta(const char *tecleada, const char *unidad, double *valor);

#endif
