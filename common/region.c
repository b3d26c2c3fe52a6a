#define _GNU_SOURCE 1 /* mincore y madvise */
#include "region.h"
#include "salida.h"
#include "smaps.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CASILLAS = 32, LOTE = 4096, MPOL_LOCAL = 4 };

cifra region_presentes(char *inicio, size_t bytes)
{
    size_t pagina = bytes_por_pagina(), paginas = bytes / pagina;
    unsigned char presente[LOTE];
    cifra total = 0;
    for (size_t hechas = 0; hechas < paginas; hechas += LOTE) {
        size_t lote = paginas - hechas < LOTE ? paginas - hechas : LOTE;
        if (mincore(inicio + hechas * pagina, lote * pagina, presente) == -1)
            return na(errno);
        for (size_t i = 0; i < lote; i++)
            total += presente[i] & 1;
    }
    return total;
}

static char casilla(cifra presentes, size_t paginas)
{
    if (es_na(presentes))
        return '?';
    if (presentes == (cifra)paginas)
        return '#';
    if (presentes > 0)
        return '+';
    return '.';
}

/* El de gVisor da por presente hasta una página que nadie ha tocado. */
static bool mincore_miente(void)
{
    size_t pagina = bytes_por_pagina();
    char *intacta = mmap(NULL, pagina, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (intacta == MAP_FAILED)
        return false;
    bool miente = region_presentes(intacta, pagina) == 1;
    munmap(intacta, pagina);
    return miente;
}

/* Cada casilla es un tramo: # con todas sus páginas, + con algunas, . sin ninguna. */
static void dibujar(char *inicio, size_t bytes)
{
    size_t pagina = bytes_por_pagina(), paginas = bytes / pagina;
    size_t casillas = paginas < CASILLAS ? paginas : CASILLAS;
    if (mincore_miente()) {
        puts("  (sin dibujo, porque aquí mincore da todas las páginas por presentes)");
        return;
    }
    fputs("  [", stdout);
    for (size_t i = 0; i < casillas; i++) {
        size_t primera = paginas * i / casillas, tramo = paginas * (i + 1) / casillas - primera;
        cifra presentes = region_presentes(inicio + primera * pagina, tramo * pagina);
        putchar(casilla(presentes, tramo));
    }
    puts("]");
}

void region_imprimir(const char *sujeto, void *inicio, size_t bytes)
{
    struct mapeo region = smaps_region(ESTE_PROCESO, inicio, bytes);
    cifra rss = region.uso.kib[RSS];
    if (region.permisos[0]) {
        linea(sujeto, cuenta("mapeada", 1), texto("permisos", region.permisos),
              con_delta(en_kib("Rss", rss)));
        dibujar(inicio, bytes);
    } else {
        linea(sujeto, cuenta("mapeada", es_na(rss) ? rss : 0));
    }
}

char *region_aislar(void *mapeo, size_t bytes)
{
    if (mapeo == MAP_FAILED)
        fallar_llamada("mmap");
    if (madvise(mapeo, bytes, MADV_DONTDUMP) == -1 ||
        (madvise(mapeo, bytes, MADV_NOHUGEPAGE) == -1 && errno != EINVAL))
        fallar_llamada("madvise");
    /* gVisor no guarda esas marcas, pero sí esta: pedir el nodo NUMA que ya daría por defecto. */
    syscall(SYS_mbind, mapeo, bytes, (long)MPOL_LOCAL, NULL, 0L, 0L);
    return mapeo;
}

void region_escribir(volatile char *inicio, size_t bytes)
{
    for (size_t i = 0, pagina = bytes_por_pagina(); i < bytes; i += pagina)
        inicio[i] = 1;
}

void region_leer(const volatile char *inicio, size_t bytes)
{
    for (size_t i = 0, pagina = bytes_por_pagina(); i < bytes; i += pagina)
        (void)inicio[i];
}
