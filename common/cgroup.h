/* El cgroup de memoria de un proceso, en v1 o v2. Cuenta también caché y memoria del kernel. */
#ifndef CGROUP_H
#define CGROUP_H

#include "cifra.h"

#include <limits.h>

#define SIN_LIMITE LLONG_MAX

struct cgroup {
    int version; /* 0 si no se encontró */
    char ruta[PATH_MAX];
    unsigned long raiz; /* lo que mide, dentro de ruta, el punto de montaje */
};

/* Busca bajo el montaje (/sys/fs/cgroup) el que nombra un archivo /proc/PID/cgroup. */
struct cgroup cgroup_buscar(const char *montaje, int dir, const char *archivo);

cifra cgroup_limite(const struct cgroup *grupo); /* en bytes: el menor entre él y sus antepasados */

#endif
