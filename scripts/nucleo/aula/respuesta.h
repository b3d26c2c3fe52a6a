/* Una cifra tal como la teclea un alumno: «32 768», «1,5 MiB» o «56+1024*16». */
#ifndef RESPUESTA_H
#define RESPUESTA_H

#include <stdbool.h>

/* Da su valor en la unidad de la pregunta. Si no la entiende o es ambigua, se queja. */
bool leer_respuesta(const char *tecleada, const char *unidad, double *valor);

#endif
