/* El texto del curso trae su propia versión de un laboratorio, que imprime menos. */
#ifndef LISTADO_H
#define LISTADO_H

#include "nucleo/formato/guardada.h"
#include "rangos.h"

/* Los rangos del listado, si el laboratorio tiene uno y la salida es suya; si no, los mismos. */
const struct rangos *rangos_para(const struct rangos *rangos, const struct guardada *guardada);

#endif
