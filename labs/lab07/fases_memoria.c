/*
 * Reservar memoria no es ocuparla. Una región anónima pasa por toda su vida (se reserva, se
 * abre, se escribe, se descarta y se desmapea) y tras cada paso miramos qué ha hecho el kernel.
 */
#define _GNU_SOURCE 1 /* MAP_ANONYMOUS y madvise, que no son de C17 */
#include "foto.h"
#include "region.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: fases_memoria [--mib N] [pausa]\n"
    "Reserva, escribe, descarta y desmapea una región, y mide cada paso.\n"
    "  --mib N  tamaño de la región, en MiB (64)\n"
    "  pausa    espera un Enter tras cada fase\n";

static void observar(const char *nombre, char *region, size_t bytes)
{
    fase("%s", nombre);
    foto_imprimir(foto_tomar());
    region_imprimir("región", region, bytes);
    pausar();
}

/* Basta un byte para traer la página entera. volatile impide que el compilador se lo ahorre. */
static void escribir(volatile char *inicio, size_t bytes)
{
    size_t pagina = bytes_por_pagina();
    for (size_t i = 0; i < bytes; i += pagina)
        inicio[i] = 1;
}

int main(int argc, char **argv)
{
    cifra mib = 64;
    preparar(argc, argv, AYUDA, OPCIONES(NUMERO("mib", &mib, 1, MAX_MIB)));
    size_t bytes = exigir_memoria(mib), mitad = bytes / 2;
    printf("PID: %d; página: %zu; región: %zu bytes\n", getpid(), bytes_por_pagina(), bytes);

    observar("inicio", NULL, 0);

    char *region = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (region == MAP_FAILED)
        fallar_llamada("mmap");
    /* Con una marca que sus vecinos no tienen, la región conserva su propia entrada en smaps. */
    if (madvise(region, bytes, MADV_DONTFORK) == -1)
        fallar_llamada("madvise(MADV_DONTFORK)");
    printf("Base del mapeo: %p\n", (void *)region);
    observar("reserva inaccesible", region, bytes);

    if (mprotect(region, bytes, PROT_READ | PROT_WRITE) == -1)
        fallar_llamada("mprotect");
    /* Sin páginas enormes, un fallo trae una página. Un kernel que no las tiene dice EINVAL. */
    if (madvise(region, bytes, MADV_NOHUGEPAGE) == -1 && errno != EINVAL)
        fallar_llamada("madvise(MADV_NOHUGEPAGE)");
    observar("RW sin tocar", region, bytes);

    escribir(region, mitad);
    observar("primera mitad escrita", region, bytes);

    escribir(region + mitad, mitad);
    observar("toda la región escrita", region, bytes);

    if (madvise(region, bytes, MADV_DONTNEED) == -1)
        fallar_llamada("madvise(MADV_DONTNEED)");
    observar("contenido descartado, mapeo conservado", region, bytes);

    if (munmap(region, bytes) == -1)
        fallar_llamada("munmap");
    observar("región desmapeada", region, bytes);

    return fin();
}
