#define _GNU_SOURCE 1 /* O_TMPFILE */

#include "temporal.h"
#include "cifra.h"
#include "fallar.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

/* Lo sucio no se puede expulsar: en un cgroup pequeño, no debe acumularse. */
enum { MAX_SUCIO = 8 * MIB };

int temporal_crear(void)
{
    const char *carpeta = getenv("TMPDIR");
    return open(carpeta && *carpeta ? carpeta : "/var/tmp", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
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
