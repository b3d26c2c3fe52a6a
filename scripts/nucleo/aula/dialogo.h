/* Lo que practica.sh le pregunta al alumno. Cada función devuelve una sección de la entrega. */
#ifndef DIALOGO_H
#define DIALOGO_H

#include "nucleo/rangos/preguntas.h"

struct contenido pedir_predicciones(const struct rangos *rangos, struct turno turno);
struct contenido pedir_explicacion(void);
struct contenido pedir_diagnostico(void); /* la explicación de un reto */

/* Lo tecleado, como un número en la unidad de la pregunta; «no sé» es NAN. Si no puede, se queja.
 */
bool leer_respuesta(const char *tecleada, const char *unidad, double *valor);

#endif
