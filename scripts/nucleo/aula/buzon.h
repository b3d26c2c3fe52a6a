/* Lo que entrega una clase, tal como llega: una carpeta o un ZIP, con más de unas y otros dentro.
 */
#ifndef BUZON_H
#define BUZON_H

#include "nucleo/formato/entrega.h"

/* O trae su contenido, o un problema con su detalle. */
struct recibido {
    const char *nombre; /* su ruta desde la carpeta; un ZIP cuenta como una carpeta más */
    struct contenido contenido;
    enum problema problema;
    const char *detalle;
};

/* Llama a la función con cada archivo. Lo que recibe solo dura hasta que vuelve. */
void vaciar_buzon(const char *ruta, void (*recibir)(struct recibido, void *), void *datos);

#endif
