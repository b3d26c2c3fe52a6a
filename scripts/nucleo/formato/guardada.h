/* Lo que un usuario trae en un archivo: una salida, o una entrega, que lleva además su entorno. */
#ifndef GUARDADA_H
#define GUARDADA_H

#include "entrega.h"
#include "lector.h"

struct guardada {
    struct lectura salida, entorno;
    bool es_entrega;
};

/* Si se da un laboratorio, una entrega tiene que ser de ese. */
bool guardada_abrir(const char *ruta, const char *lab, struct guardada *guardada);
bool guardada_de_entrega(const struct entrega *entrega, struct guardada *guardada);

#endif
