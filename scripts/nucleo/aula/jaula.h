/*
 * Donde se compila y se ejecuta el código de un alumno: una jaula de bubblewrap, sin red, sin
 * nuestro entorno y sin más archivos que los programas del sistema y lo que aquí se le da.
 */
#ifndef JAULA_H
#define JAULA_H

#include "base/capturar.h"

#include <sys/types.h>

enum { JAULA_NO_COMPILA = 97 }; /* un estado */

/*
 * Compila TALLER/fuentes/, si tiene algún .c, como /tmp/programa. Después ejecuta el juez, que es
 * una ruta desde la raíz del kit, con sus argumentos. Del kit solo se ven además esas carpetas,
 * separadas por espacios. Vuelve enseguida, y la jaula muere si morimos nosotros.
 */
pid_t enjaular(const char *taller, const char *carpetas, const char *const *juez);

/* El resultado, con el estado que dio wait. */
struct captura desenjaular(const char *taller, int estado);

#endif
