/*
 * Qué sabe hacer esta máquina. Cada sonda lo intenta de verdad, porque hay sistemas donde un
 * archivo de /proc existe y miente. No usa el lector de common/: si ese lector se estropea, los
 * laboratorios deben salir MAL, no quedar omitidos.
 */
#include "cpu.h"
#include "opciones.h"
#include "salida.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: entorno\n"
    "Prueba qué sabe hacer este kernel: 1 es sí; 0 es no, con su causa.\n";

enum { PAGINAS = 64 };

static size_t pagina, bytes;

/* El número que sigue a la clave en un archivo; en smaps, el del mapeo dado. -1 si no está. */
static long buscar(const char *ruta, const void *mapeo, const char *clave)
{
    FILE *archivo = fopen(ruta, "r");
    char fila[512], *resto;
    long valor = -1;
    bool dentro = !mapeo;
    while (archivo && valor == -1 && fgets(fila, sizeof fila, archivo)) {
        if (strtoull(fila, &resto, 16) == (uintptr_t)mapeo && *resto == '-')
            dentro = true;
        else if (dentro && strncmp(fila, clave, strlen(clave)) == 0)
            valor = strtol(fila + strlen(clave), NULL, 10);
    }
    if (archivo)
        fclose(archivo);
    return valor;
}

static long bytes_en_smaps(const void *mapeo, const char *clave)
{
    return buscar("/proc/self/smaps", mapeo, clave) * KIB;
}

/* Entre dos zonas inaccesibles, para que el kernel no la funda con otra. */
static char *mapear(size_t longitud, size_t alineada, int tipo)
{
    char *zona = mmap(NULL, longitud + 2 * alineada, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (zona != MAP_FAILED)
        zona = mmap(zona + alineada - (uintptr_t)zona % alineada, longitud, PROT_READ | PROT_WRITE,
                    tipo | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    if (zona == MAP_FAILED)
        fallar_llamada("mmap");
    return zona;
}

static char *region_escrita(int tipo)
{
    char *region = mapear(bytes, pagina, tipo);
    madvise(region, bytes, MADV_NOHUGEPAGE);
    return memset(region, 1, bytes);
}

static bool smaps_sigue_a_las_paginas(void)
{
    char *region = region_escrita(MAP_PRIVATE);
    madvise(region, bytes / 2, MADV_DONTNEED);
    return bytes_en_smaps(region, "Rss:") == (long)bytes / 2;
}

static bool hay_rollup(void)
{
    return buscar("/proc/self/smaps_rollup", NULL, "Rss:") > 0;
}

static bool pss_se_reparte(void)
{
    char *region = region_escrita(MAP_SHARED);
    char *otra_vista = mremap(region, 0, bytes, MREMAP_MAYMOVE);
    if (otra_vista == MAP_FAILED)
        return false;
    memset(otra_vista, 1, bytes);
    return bytes_en_smaps(region, "Pss:") == (long)bytes / 2;
}

static bool se_cuentan_los_fallos(void)
{
    struct rusage antes, despues;
    getrusage(RUSAGE_SELF, &antes);
    region_escrita(MAP_PRIVATE);
    getrusage(RUSAGE_SELF, &despues);
    return despues.ru_minflt - antes.ru_minflt >= PAGINAS;
}

static bool se_registra_el_pico(void)
{
    size_t grande = 64 * bytes;
    munmap(memset(mapear(grande, pagina, MAP_PRIVATE), 1, grande), grande);
    struct rusage recursos;
    getrusage(RUSAGE_SELF, &recursos);
    long umbral = buscar("/proc/self/status", NULL, "VmRSS:") + (long)grande / KIB / 8;
    return recursos.ru_maxrss > umbral && buscar("/proc/self/status", NULL, "VmHWM:") > umbral;
}

static bool llegan_paginas_enormes(void)
{
    long enorme = buscar("/sys/kernel/mm/transparent_hugepage/hpage_pmd_size", NULL, "");
    if (enorme <= 0 || enorme > 64 * MIB)
        return false;
    char *region = mapear((size_t)enorme, (size_t)enorme, MAP_PRIVATE);
    madvise(region, (size_t)enorme, MADV_HUGEPAGE);
    *(volatile char *)region = 1;
    return bytes_en_smaps(region, "AnonHugePages:") == enorme;
}

static void informar(const char *capacidad, bool la_tiene, const char *causa)
{
    linea(NULL, cuenta(capacidad, la_tiene), solo_si(!la_tiene, texto("causa", causa)));
}

int main(int argc, char **argv)
{
    nada_mas(leer_opciones(argc, argv, AYUDA, NULL));
    pagina = (size_t)sysconf(_SC_PAGESIZE);
    bytes = PAGINAS * pagina;

    struct utsname sistema;
    if (uname(&sistema) == -1)
        fallar_llamada("uname");
    printf("página: %zu; CPU: %d\n", pagina, cpus_permitidas());

    fase("máquina");
    linea(NULL, texto("kernel", sistema.release), texto("arquitectura", sistema.machine));
    linea(NULL, texto("compilador", __VERSION__));

    fase("capacidades");
    informar("smaps", smaps_sigue_a_las_paginas(), "smaps no refleja las páginas de un mapeo");
    informar("rollup", hay_rollup(), "no hay smaps_rollup: el kit suma smaps");
    informar("pss", pss_se_reparte(), "Pss no reparte las páginas compartidas");
    informar("fallos", se_cuentan_los_fallos(), "getrusage no cuenta un fallo por página");
    informar("pico", se_registra_el_pico(), "maxrss o VmHWM no recuerdan un pico pasado");
    informar("thp", llegan_paginas_enormes(), "se pidió una página enorme y no llegó");
    return fin();
}
