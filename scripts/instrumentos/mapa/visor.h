/* Enseña el censo de un proceso: dibujado en un terminal, o como lista en una tubería. */
#ifndef MAPA_VISOR_H
#define MAPA_VISOR_H

#include "censo.h"

/* Llena un censo vacío desde un /proc/PID abierto. Devuelve 0, o la causa del fallo. */
typedef int censista(int dir, struct censo *censo);

/* «mapeo» es una dirección en hexadecimal, o NULL para verlos todos. Da el estado de salida. */
int visor_mostrar(int pid, const char *mapeo, bool siguiendo, censista *censar);

#endif
