/* Si las cifras del kernel siguen a lo que hace un proceso. */
#include "prueba.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

static bool smaps_sigue_a_las_paginas(void)
{
    char *region = prueba_escrita(MAP_PRIVATE);
    madvise(region, BYTES / 2, MADV_DONTNEED);
    return prueba_en_smaps(region, "Rss:") == (long)BYTES / 2;
}

static bool un_byte_trae_una_pagina(void)
{
    char *region = prueba_mapear(BYTES, PAGINA, MAP_PRIVATE);
    madvise(region, BYTES, MADV_NOHUGEPAGE);
    *(volatile char *)region = 1;
    return prueba_en_smaps(region, "Rss:") == (long)PAGINA;
}

static bool hay_rollup(void)
{
    return prueba_buscar("/proc/self/smaps_rollup", NULL, "Rss:") > 0;
}

static bool pss_se_reparte(void)
{
    char *region = prueba_escrita(MAP_SHARED);
    char *otra_vista = mremap(region, 0, BYTES, MREMAP_MAYMOVE);
    if (otra_vista == MAP_FAILED)
        return false;
    memset(otra_vista, 1, BYTES);
    return prueba_en_smaps(region, "Pss:") == (long)BYTES / 2;
}

static bool se_cuentan_los_fallos(void)
{
    long antes = prueba_recursos().ru_minflt;
    prueba_escrita(MAP_PRIVATE);
    return prueba_recursos().ru_minflt - antes >= PAGINAS;
}

static bool se_registra_el_pico(void)
{
    size_t grande = 64 * BYTES;
    munmap(memset(prueba_mapear(grande, PAGINA, MAP_PRIVATE), 1, grande), grande);
    long umbral = prueba_buscar("/proc/self/status", NULL, "VmRSS:") + (long)grande / KIB / 8;
    return prueba_recursos().ru_maxrss > umbral &&
           prueba_buscar("/proc/self/status", NULL, "VmHWM:") > umbral;
}

static bool status_desglosa_el_rss(void)
{
    const char *status = "/proc/self/status";
    long anonima = prueba_buscar(status, NULL, "RssAnon:"),
         compartida = prueba_buscar(status, NULL, "RssShmem:");
    long tablas = prueba_buscar(status, NULL, "VmPTE:");
    size_t grande = 4 * MIB + 4 * BYTES; /* los contadores avanzan por lotes */
    memset(prueba_mapear(grande, PAGINA, MAP_PRIVATE), 1, grande);
    memset(prueba_mapear(grande, PAGINA, MAP_SHARED), 1, grande);
    *(volatile char *)prueba_mapear(PAGINA, PAGINA * PAGINA / 8, MAP_PRIVATE) =
        1; /* estrena una tabla */
    return prueba_buscar(status, NULL, "RssAnon:") > anonima &&
           prueba_buscar(status, NULL, "VmPTE:") > tablas &&
           prueba_buscar(status, NULL, "RssShmem:") > compartida &&
           prueba_buscar(status, NULL, "RssFile:") >= 0 &&
           prueba_buscar(status, NULL, "VmHWM:") > 0;
}

static bool hay_contadores_de_la_maquina(void)
{
    return prueba_buscar("/proc/meminfo", NULL, "Slab:") > 0 &&
           prueba_buscar("/proc/meminfo", NULL, "Cached:") > 0 &&
           prueba_buscar("/proc/vmstat", NULL, "pgfault ") > 0 &&
           prueba_buscar("/proc/vmstat", NULL, "pgmajfault ") >= 0 &&
           prueba_buscar("/proc/vmstat", NULL, "workingset_refault") >= 0;
}

/* Un disco físico tiene «device» en /sys/block; una partición, un loop o zram, no. */
static bool hay_un_disco(void)
{
    FILE *archivo = fopen("/proc/diskstats", "r");
    char fila[512], nombre[64], ruta[128];
    bool lo_hay = false;
    while (archivo && !lo_hay && fgets(fila, sizeof fila, archivo))
        if (sscanf(fila, "%*s %*s %63s", nombre) == 1) {
            snprintf(ruta, sizeof ruta, "/sys/block/%s/device", nombre);
            lo_hay = access(ruta, F_OK) == 0;
        }
    if (archivo)
        fclose(archivo);
    return lo_hay;
}

static bool llegan_paginas_enormes(void)
{
    long enorme = prueba_buscar("/sys/kernel/mm/transparent_hugepage/hpage_pmd_size", NULL, "");
    if (enorme <= 0 || enorme > 64 * MIB)
        return false;
    char *region = prueba_mapear((size_t)enorme, (size_t)enorme, MAP_PRIVATE);
    madvise(region, (size_t)enorme, MADV_HUGEPAGE);
    *(volatile char *)region = 1;
    return prueba_en_smaps(region, "AnonHugePages:") == enorme;
}

static bool leer_no_ocupa(void)
{
    volatile char *region = prueba_mapear(BYTES, PAGINA, MAP_PRIVATE);
    prueba_leer(region);
    return prueba_en_smaps((char *)region, "Rss:") == 0;
}

/* Presente (bit 63) y exclusiva (bit 56) la página escrita; ni lo uno ni lo otro, su vecina. */
static bool pagemap_sigue_a_las_paginas(void)
{
    char *region = prueba_escrita(MAP_PRIVATE);
    madvise(region + PAGINA, PAGINA, MADV_DONTNEED);
    uint64_t entradas[2], bits = 1ULL << 63 | 1ULL << 56;
    int fd = open("/proc/self/pagemap", O_RDONLY);
    off_t posicion = (off_t)((uintptr_t)region / PAGINA * sizeof *entradas);
    return fd != -1 && pread(fd, entradas, sizeof entradas, posicion) == sizeof entradas &&
           (entradas[0] & bits) == bits && (entradas[1] & bits) == 0;
}

/* Una petición vacía de PAGEMAP_SCAN, que solo dice su tamaño. */
static bool pagemap_sabe_buscar(void)
{
    uint64_t peticion[12] = {sizeof peticion};
    int fd = open("/proc/self/pagemap", O_RDONLY);
    return syscall(SYS_ioctl, fd, _IOWR('f', 16, uint64_t[12]), peticion) != -1;
}

static bool madv_free_aplaza(void)
{
    char *region = prueba_escrita(MAP_PRIVATE);
    madvise(region, BYTES, MADV_FREE);
    return prueba_en_smaps(region, "LazyFree:") > 0;
}

void probar_contadores(void)
{
    prueba_informar("smaps", smaps_sigue_a_las_paginas(),
                    "smaps no refleja las páginas de un mapeo");
    prueba_informar("por_paginas", un_byte_trae_una_pagina(),
                    "escribir un byte trae más de una página");
    prueba_informar("rollup", hay_rollup(), "no hay smaps_rollup: el kit suma smaps");
    prueba_informar("pss", pss_se_reparte(), "Pss no reparte las páginas compartidas");
    prueba_informar("fallos", se_cuentan_los_fallos(), "getrusage no cuenta un fallo por página");
    prueba_informar("pico", se_registra_el_pico(), "maxrss o VmHWM no recuerdan un pico pasado");
    prueba_informar("campos", status_desglosa_el_rss(),
                    "a status le falta RssAnon, RssFile, RssShmem, VmHWM o VmPTE, o no cambian");
    prueba_informar("maquina", hay_contadores_de_la_maquina(),
                    "a meminfo o a vmstat les faltan campos");
    prueba_informar("discos", hay_un_disco(), "diskstats no muestra ningún disco físico");
    prueba_informar("io", prueba_buscar("/proc/self/io", NULL, "read_bytes:") >= 0,
                    "/proc/self/io no existe, o no trae read_bytes");
    prueba_informar("thp", llegan_paginas_enormes(), "se pidió una página enorme y no llegó");
    prueba_informar("cero", leer_no_ocupa(),
                    "leer memoria nueva ocupa RAM: no hay página de ceros");
    prueba_informar("pagemap", pagemap_sigue_a_las_paginas(),
                    "pagemap no existe, o no sigue a las páginas");
    prueba_informar("escaneo", pagemap_sabe_buscar(), "PAGEMAP_SCAN llegó con Linux 6.7");
    prueba_informar("madv_free", madv_free_aplaza(), "MADV_FREE no existe, o libera en el acto");
}
