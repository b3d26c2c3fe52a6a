/* El texto libre de una entrega. Ante un Ctrl-C o un Ctrl-D, las dos dan lo que lleve escrito. */
#ifndef EXPLICACION_H
#define EXPLICACION_H

#include "base/archivo.h"

struct contenido pedir_explicacion(void);
struct contenido pedir_diagnostico(void); /* la explicación de un reto, en tres líneas */

#endif
