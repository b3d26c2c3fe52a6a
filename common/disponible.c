#define _GNU_SOURCE 1 /* PATH_MAX y AT_FDCWD */
#include "disponible.h"
#include "cgroup.h"
#include "fallar.h"
#include "procfs.h"

#include <stdint.h>

size_t exigir_memoria(cifra mib)
{
    cifra disponible = procfs_campo(AT_FDCWD, "/proc/meminfo", "MemAvailable");
    if (!es_na(disponible) && mib > disponible / KIB)
        fallar("hacen falta %lld MiB y la memoria disponible es de %lld MiB (MemAvailable)", mib,
               disponible / KIB);

    /* Dentro de un contenedor, meminfo habla del anfitrión. */
    struct cgroup grupo = cgroup_buscar("/sys/fs/cgroup", AT_FDCWD, "/proc/self/cgroup");
    cifra limite = cgroup_limite(&grupo);
    if (!es_na(limite) && mib >= limite / MIB)
        fallar("hacen falta %lld MiB y la memoria disponible es de %lld MiB (límite del cgroup)",
               mib, limite / MIB);

    if (mib > (cifra)(SIZE_MAX / MIB))
        fallar("%lld MiB no caben en el espacio de direcciones", mib);
    return (size_t)mib * MIB;
}
