/* Una sola ejecución bajo Memcheck, y su registro: memoria.sh --heap y massif.sh --memcheck. */
#ifndef MEMCHECK_H
#define MEMCHECK_H

#include "instrumentos/registro/registro.h"

/*
 * Va entre registro_preparar y registro_entregar, y llama ella a registro_empezar. Devuelve el
 * estado del comando, o 0 si lo acabó la duración. A un laboratorio le quita su línea FIN. Si
 * «mensajes» no es NULL, guarda en esa ruta lo que escribió Valgrind.
 */
int memcheck_registrar(const struct ajustes *ajustes, bool es_un_lab, const char *mensajes);

#endif
