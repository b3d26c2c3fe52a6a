/* El nacimiento del programa, con los topes que el kernel impone si el juez no llega a tiempo. */
#ifndef LANZAR_H
#define LANZAR_H

#include <sys/types.h>

enum { ENTRADA, SALIDA, ERRORES, TUBOS };

/* Deja en tubos los extremos del juez, que no bloquean. Si exec falla, devuelve -1 con su errno. */
pid_t lanzar(const char *const orden[], int tubos[TUBOS]);

#endif
