/*
 * Cinco maneras de preguntar por el RSS de un mismo proceso. Cada una tiene su unidad, su precisión
 * y su precio: unas leen un contador, y otras recorren todas las tablas de páginas.
 */
#define _GNU_SOURCE 1 /* MAP_ANONYMOUS y CLOCK_MONOTONIC */
#include "cpu.h"
#include "foto.h"
#include "region.h"
#include "reloj.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: fuentes [--mib N] [pausa]\n"
    "Lee el RSS de cinco fuentes, y lo que tarda cada una, mientras el proceso crece.\n"
    "  --mib N  hasta dónde crece, en MiB (128)\n"
    "  pausa    espera un Enter tras cada fase\n";

enum { INTENTOS = 5 };

/* El segundo número de statm, que cuenta páginas. */
static cifra de_statm(void)
{
    return multiplicar(procfs_numero(AT_FDCWD, "/proc/self/statm", 1),
                       (cifra)bytes_por_pagina() / KIB);
}

/* status y smaps dicen «kB», y son KiB. */
static cifra de_status(void)
{
    return procfs_status("VmRSS");
}

static cifra de_rollup(void)
{
    return procfs_campo(AT_FDCWD, "/proc/self/smaps_rollup", "Rss");
}

static cifra de_smaps(void)
{
    return smaps_sumar(ESTE_PROCESO).kib[RSS];
}

/* Es el pico: solo coincide con el RSS mientras el proceso no haya encogido. */
static cifra de_getrusage(void)
{
    struct rusage recursos;
    if (getrusage(RUSAGE_SELF, &recursos) == -1)
        fallar_llamada("getrusage");
    return recursos.ru_maxrss;
}

/* Vale el intento más rápido: los demás llevan además el ruido de la máquina. */
static void consultar(const char *fuente, cifra (*leer)(void), cifra exacto)
{
    cifra rss = 0, mejor = 0;
    for (int i = 0; i < INTENTOS; i++) {
        cifra inicio = reloj_ns(CLOCK_MONOTONIC);
        rss = leer();
        cifra ns = reloj_ns(CLOCK_MONOTONIC) - inicio;
        if (i == 0 || ns < mejor)
            mejor = ns;
    }
    linea(fuente, en_kib("Rss", rss), en_kib("desvío", restar(rss, exacto)),
          cociente("coste", mejor, 1000, 1, "µs"));
}

static void observar(const char *nombre)
{
    cifra exacto = de_smaps();
    fase("%s", nombre);
    consultar("statm", de_statm, exacto);
    consultar("status", de_status, exacto);
    consultar("getrusage", de_getrusage, exacto);
    consultar("smaps_rollup", de_rollup, exacto);
    consultar("smaps", de_smaps, exacto);
    pausar();
}

int main(int argc, char **argv)
{
    cifra mib = 128;
    preparar(argc, argv, AYUDA, OPCIONES(NUMERO("mib", &mib, 1, MAX_MIB)));
    size_t bytes = exigir_memoria(mib);
    fijar_cpu(0); /* los contadores llevan un retraso por cada CPU que se usa */
    printf("PID: %d; página: %zu; región: %zu bytes; lote: %d\n", getpid(), bytes_por_pagina(),
           bytes, paginas_por_lote());
    char *region = region_aislar(
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes);
    reloj_ns(CLOCK_MONOTONIC); /* la primera consulta al reloj trae una página más */
    observar("inicio");

    region_escribir(region, bytes / 2);
    observar("media región");

    region_escribir(region, bytes);
    observar("toda la región");

    if (munmap(region, bytes) == -1)
        fallar_llamada("munmap");
    observar("región devuelta");
    return fin();
}
