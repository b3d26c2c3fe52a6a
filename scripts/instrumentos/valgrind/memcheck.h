/* Una sola ejecución bajo Memcheck, y su registro: memoria.sh --heap y massif.sh --memcheck. */
#ifndef MEMCHECK_H
#define MEMCHECK_H

#include "instrumentos/registro/registro.h"

struct memcheck_pedido {
    const struct medicion *medicion; /* de aquí salen el comando y la duración */
    bool sin_fin;                    /* es un laboratorio: se le quita su línea FIN */
    const char *mensajes;            /* si no es NULL, ahí se guarda lo que escribió Valgrind */
};

/*
 * Va entre registro_preparar y registro_entregar. A registro_empezar lo llama ella, cuando el
 * comando ya no necesita stdout. Devuelve el estado del comando, o 0 si lo acabó la duración.
 */
int memcheck_registrar(struct memcheck_pedido pedido);

#endif
