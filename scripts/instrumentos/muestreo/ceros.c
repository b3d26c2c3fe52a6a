#include "ceros.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

/* Leer una página ausente la traería. */
static bool es_residente(int pagemap, unsigned long long pagina)
{
    uint64_t entrada = 0;
    return pread(pagemap, &entrada, sizeof entrada, (off_t)(pagina * sizeof entrada)) > 0 &&
           entrada >> 63;
}

cifra paginas_a_ceros(const struct proceso *proceso, struct direcciones mapeo)
{
    enum { MUESTRA = 64, INTENTOS = 1024, PRIMO = 1000003, MAYOR_PAGINA = 64 * KIB };
    static char contenido[MAYOR_PAGINA], ceros[MAYOR_PAGINA];
    size_t bytes = bytes_por_pagina();
    unsigned long long paginas = (mapeo.fin - mapeo.inicio) / bytes;
    int memoria = openat(proceso->dir, "mem", O_RDONLY | O_CLOEXEC);
    int pagemap = openat(proceso->dir, "pagemap", O_RDONLY | O_CLOEXEC);
    cifra vistas = 0, vacias = 0;
    for (unsigned long long i = 1;
         paginas && bytes <= MAYOR_PAGINA && i <= INTENTOS && vistas < MUESTRA; i++) {
        unsigned long long pagina = mapeo.inicio / bytes + i * i * PRIMO % paginas; /* salteadas */
        if (!es_residente(pagemap, pagina) ||
            pread(memoria, contenido, bytes, (off_t)(pagina * bytes)) <= 0)
            continue;
        vistas++;
        vacias += memcmp(contenido, ceros, bytes) == 0;
    }
    close(memoria);
    close(pagemap);
    return vistas ? 100 * vacias / vistas : na(EACCES);
}
