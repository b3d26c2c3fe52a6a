/* Lo que entrega una clase, tal como llega: carpetas y ZIP, unos dentro de otros. */
#ifndef BUZON_H
#define BUZON_H

#include "examen.h"

/* Una nota por archivo, ya examinado, en orden. Un ZIP cuenta como una carpeta más. */
struct clase vaciar_buzon(const char *ruta, const struct baremo *baremo);

#endif
