/* La única forma en que el kit arranca Valgrind. */
#ifndef ARRANQUE_H
#define ARRANQUE_H

#include <stdbool.h>

/*
 * La orden que ejecuta el comando bajo Valgrind, que hay que liberar con free. Las dos listas
 * acaban en NULL. Deja además este proceso como Valgrind necesita heredarlo.
 */
const char **valgrind_orden(const char *const *opciones, const char *const *comando);

/*
 * Con DEBUGINFOD_URLS, Valgrind espera a un servidor por cada biblioteca. Esto quita la variable si
 * no hace falta: es para los programas del kit, no para el comando de un usuario.
 */
void valgrind_evitar_debuginfod(bool para_memcheck);

/* NULL si Massif y Memcheck arrancan aquí; si no, por qué. Llama a la anterior. */
const char *valgrind_queja(void);

/* De un programa, por su ruta o por su nombre en el PATH. */
bool valgrind_es_dinamico(const char *programa); /* si no, Valgrind no ve su malloc */
bool valgrind_es_de_musl(const char *programa);
bool valgrind_con_sanitizador(const char *programa); /* ASan y sus parientes no funcionan con él */

#endif
