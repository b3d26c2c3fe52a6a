/* La única forma en que el kit arranca Valgrind. */
#ifndef ARRANQUE_H
#define ARRANQUE_H

#include "binario.h"

/* La orden que ejecuta el comando bajo Valgrind. Baja además los límites que él no admite. */
const char **valgrind_orden(const char *const *opciones, const char *const *comando);

/*
 * Con DEBUGINFOD_URLS, Valgrind espera a un servidor por cada biblioteca. Esto quita la variable si
 * no hace falta: es para los programas del kit, no para el comando de un usuario.
 */
void valgrind_evitar_debuginfod(bool para_memcheck);

/* NULL si Massif y Memcheck arrancan aquí; si no, por qué. Llama a la anterior. */
const char *valgrind_queja(void);

#endif
