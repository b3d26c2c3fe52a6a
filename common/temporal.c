#define _GNU_SOURCE 1 /* O_TMPFILE y mkostemp */

#include "temporal.h"
#include "cifra.h"
#include "fallar.h"

#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Lo sucio no se puede expulsar: en un cgroup pequeño, no debe acumularse. */
enum { MAX_SUCIO = 8 * MIB };

int temporal_crear(void)
{
    const char *carpeta = getenv("TMPDIR");
    if (!carpeta || !*carpeta)
        carpeta = "/var/tmp";
    int fd = open(carpeta, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (fd != -1)
        return fd;

    /* NFS, FUSE o un overlayfs antiguo no tienen O_TMPFILE: el nombre dura un instante. */
    char ruta[PATH_MAX];
    snprintf(ruta, sizeof ruta, "%s/memlab.XXXXXX", carpeta);
    fd = mkostemp(ruta, O_CLOEXEC);
    if (fd != -1)
        unlink(ruta);
    return fd;
}

void temporal_llenar(int fd, size_t bytes)
{
    /* Al azar: si btrfs pudiera comprimirlo, leer una página traería también sus vecinas. */
    uint64_t trozo[KIB / 2], azar = 1;
    for (size_t escritos = sizeof trozo; escritos <= bytes; escritos += sizeof trozo) {
        for (size_t i = 0; i < KIB / 2; i++) {
            azar = azar * 6364136223846793005U + 1; /* el generador congruencial de Knuth */
            trozo[i] = azar;
        }
        bool toca_esperar = escritos % MAX_SUCIO == 0 || escritos == bytes;
        if (write(fd, trozo, sizeof trozo) == -1 || (toca_esperar && fsync(fd) == -1))
            fallar_llamada("no se pudo escribir el archivo temporal");
    }
}
