/*
 * Qué sabe hacer esta máquina. Cada sonda lo intenta de verdad, porque hay sistemas donde un
 * archivo de /proc existe y miente. No usa el lector de common/: si ese lector se estropea, los
 * laboratorios deben salir MAL, no quedar omitidos.
 */
#define _GNU_SOURCE 1 /* mremap y O_TMPFILE */

#include "cpu.h"
#include "opciones.h"
#include "salida.h"

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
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

enum { PAGINAS = 64, ARENAS = 7 };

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

static struct rusage recursos(void)
{
    struct rusage uso = {0};
    getrusage(RUSAGE_SELF, &uso);
    return uso;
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

static bool un_byte_trae_una_pagina(void)
{
    char *region = mapear(bytes, pagina, MAP_PRIVATE);
    madvise(region, bytes, MADV_NOHUGEPAGE);
    *(volatile char *)region = 1;
    return bytes_en_smaps(region, "Rss:") == (long)pagina;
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
    long antes = recursos().ru_minflt;
    region_escrita(MAP_PRIVATE);
    return recursos().ru_minflt - antes >= PAGINAS;
}

static bool se_registra_el_pico(void)
{
    size_t grande = 64 * bytes;
    munmap(memset(mapear(grande, pagina, MAP_PRIVATE), 1, grande), grande);
    long umbral = buscar("/proc/self/status", NULL, "VmRSS:") + (long)grande / KIB / 8;
    return recursos().ru_maxrss > umbral && buscar("/proc/self/status", NULL, "VmHWM:") > umbral;
}

static bool status_desglosa_el_rss(void)
{
    const char *status = "/proc/self/status";
    long anonima = buscar(status, NULL, "RssAnon:"), compartida = buscar(status, NULL, "RssShmem:");
    long tablas = buscar(status, NULL, "VmPTE:");
    size_t grande = 4 * MIB + 4 * bytes; /* los contadores avanzan por lotes */
    memset(mapear(grande, pagina, MAP_PRIVATE), 1, grande);
    memset(mapear(grande, pagina, MAP_SHARED), 1, grande);
    *(volatile char *)mapear(pagina, pagina * pagina / 8, MAP_PRIVATE) = 1; /* estrena una tabla */
    return buscar(status, NULL, "RssAnon:") > anonima && buscar(status, NULL, "VmPTE:") > tablas &&
           buscar(status, NULL, "RssShmem:") > compartida &&
           buscar(status, NULL, "RssFile:") >= 0 && buscar(status, NULL, "VmHWM:") > 0;
}

static bool hay_contadores_de_la_maquina(void)
{
    return buscar("/proc/meminfo", NULL, "Slab:") > 0 &&
           buscar("/proc/meminfo", NULL, "Cached:") > 0 &&
           buscar("/proc/vmstat", NULL, "pgfault ") > 0 &&
           buscar("/proc/vmstat", NULL, "pgmajfault ") >= 0 &&
           buscar("/proc/vmstat", NULL, "workingset_refault") >= 0;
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
    long enorme = buscar("/sys/kernel/mm/transparent_hugepage/hpage_pmd_size", NULL, "");
    if (enorme <= 0 || enorme > 64 * MIB)
        return false;
    char *region = mapear((size_t)enorme, (size_t)enorme, MAP_PRIVATE);
    madvise(region, (size_t)enorme, MADV_HUGEPAGE);
    *(volatile char *)region = 1;
    return bytes_en_smaps(region, "AnonHugePages:") == enorme;
}

static void leer_paginas(const volatile char *region)
{
    for (size_t i = 0; i < bytes; i += pagina)
        (void)region[i];
}

static bool leer_no_ocupa(void)
{
    volatile char *region = mapear(bytes, pagina, MAP_PRIVATE);
    leer_paginas(region);
    return bytes_en_smaps((char *)region, "Rss:") == 0;
}

/* Presente (bit 63) y exclusiva (bit 56) la página escrita; ni lo uno ni lo otro, su vecina. */
static bool pagemap_sigue_a_las_paginas(void)
{
    char *region = region_escrita(MAP_PRIVATE);
    madvise(region + pagina, pagina, MADV_DONTNEED);
    uint64_t entradas[2], bits = 1ULL << 63 | 1ULL << 56;
    int fd = open("/proc/self/pagemap", O_RDONLY);
    off_t posicion = (off_t)((uintptr_t)region / pagina * sizeof *entradas);
    return fd != -1 && pread(fd, entradas, sizeof entradas, posicion) == sizeof entradas &&
           (entradas[0] & bits) == bits && (entradas[1] & bits) == 0;
}

static bool madv_free_aplaza(void)
{
    char *region = region_escrita(MAP_PRIVATE);
    madvise(region, bytes, MADV_FREE);
    return bytes_en_smaps(region, "LazyFree:") > 0;
}

static int crear_temporal(void)
{
    const char *carpeta = getenv("TMPDIR");
    return open(carpeta && *carpeta ? carpeta : "/var/tmp", O_TMPFILE | O_RDWR, 0600);
}

static bool se_enfria_un_archivo(int fd)
{
    char *ruido = region_escrita(MAP_PRIVATE);
    for (size_t i = 0; i < bytes; i++) /* que no se pueda comprimir, como en el laboratorio 02 */
        ruido[i] = (char)lrand48();
    if (write(fd, ruido, bytes) != (ssize_t)bytes || fsync(fd) == -1)
        return false;
    posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED);
    volatile char *region = mmap(NULL, bytes, PROT_READ, MAP_SHARED, fd, 0);
    if (region == MAP_FAILED || madvise((char *)region, bytes, MADV_RANDOM) == -1)
        return false;
    long antes = recursos().ru_majflt;
    leer_paginas(region);
    bool fria = recursos().ru_majflt - antes >= PAGINAS;
    munmap((char *)region, bytes); /* lo que se mapea dos veces no se deja expulsar */
    return fria;
}

static bool se_expulsa_lo_limpio(int fd)
{
    volatile char *region = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, fd, 0);
    if (region == MAP_FAILED || lseek(fd, 0, SEEK_END) != (off_t)bytes)
        return false;
    leer_paginas(region);
    madvise((char *)region, bytes, MADV_PAGEOUT);
    unsigned char en_ram; /* en tmpfs y sin swap, la página sale del Rss, pero no de la RAM */
    return mincore((char *)region, 1, &en_ram) == 0 && !(en_ram & 1) &&
           bytes_en_smaps((char *)region, "Rss:") == 0 &&
           bytes_en_smaps((char *)region, "Swap:") == 0;
}

static bool llega_al_swap(char *region)
{
    madvise(region, bytes, MADV_PAGEOUT);
    return bytes_en_smaps(region, "Swap:") == (long)bytes;
}

/* Con zram, sí. De un disco, el kernel lee por adelantado, o aún conserva la página. */
static bool vuelve_con_fallos_mayores(char *region)
{
    long antes = recursos().ru_majflt;
    leer_paginas(region);
    return recursos().ru_majflt - antes >= PAGINAS;
}

static bool se_concede(size_t longitud, int permisos, int opciones)
{
    void *region = mmap(NULL, longitud, permisos, MAP_PRIVATE | MAP_ANONYMOUS | opciones, -1, 0);
    return region != MAP_FAILED && munmap(region, longitud) == 0;
}

static bool se_cumple_el_modo_de_compromiso(void)
{
    long modo = buscar("/proc/sys/vm/overcommit_memory", NULL, "");
    long kib =
        buscar("/proc/meminfo", NULL, "MemTotal:") + buscar("/proc/meminfo", NULL, "SwapTotal:");
    size_t enorme = 2 * (size_t)kib * KIB;
    return modo != -1 && se_concede(enorme, PROT_NONE, 0) &&
           se_concede(enorme, PROT_READ | PROT_WRITE, 0) == (modo == 1);
}

/* Tantas como pide el laboratorio 18 con su mayor --mib. */
static bool sobran_direcciones(void)
{
    return se_concede(pagina / 8 * 64 * MIB, PROT_READ | PROT_WRITE, MAP_NORESERVE);
}

/* En POWER, por ejemplo, una tabla es solo un trozo de página. */
static bool una_tabla_mide_una_pagina(void)
{
    size_t alcance = pagina / 8 * pagina, tablas = 4;
    char *zona = mmap(NULL, (tablas + 1) * alcance, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (zona == MAP_FAILED)
        return false;
    long antes = buscar("/proc/self/status", NULL, "VmPTE:");
    for (size_t i = 1; i <= tablas; i++)
        if (mprotect(zona + i * alcance - pagina, pagina, PROT_WRITE) == 0)
            *(volatile char *)(zona + i * alcance - pagina) = 1;
    long despues = buscar("/proc/self/status", NULL, "VmPTE:");
    munmap(zona, (tablas + 1) * alcance);
    return (despues - antes) * KIB >= (long)((tablas - 1) * pagina);
}

/* Tener glibc no basta: alguien puede haber cambiado su malloc por otro. */
static bool malloc_es_de_glibc(void)
{
#if defined __GLIBC__ && __GLIBC_MINOR__ >= 33
    size_t antes = mallinfo2().uordblks;
    void *volatile bloque = malloc(32 * KIB);
    bool lo_cuenta = mallinfo2().uordblks > antes;
    free(bloque);
    return lo_cuenta;
#else
    return false;
#endif
}

/* Cada hilo hace un malloc y espera al siguiente: si terminara antes, le dejaría su arena. */
static void *encadenar_hilos(void *quedan)
{
    pthread_t hilo;
    pthread_attr_t atributos;
    void *volatile bloque = malloc(1);
    pthread_attr_init(&atributos);
    pthread_attr_setstacksize(&atributos, MIB);
    if ((*(int *)quedan)-- > 0 && pthread_create(&hilo, &atributos, encadenar_hilos, quedan) == 0)
        pthread_join(hilo, NULL);
    free(bloque);
    return NULL;
}

static bool cada_hilo_recibe_arena(void)
{
    int quedan = ARENAS;
    long antes = buscar("/proc/self/status", NULL, "VmSize:");
    encadenar_hilos(&quedan);
    return buscar("/proc/self/status", NULL, "VmSize:") - antes >= ARENAS * 64 * KIB;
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
    informar("por_paginas", un_byte_trae_una_pagina(), "escribir un byte trae más de una página");
    informar("rollup", hay_rollup(), "no hay smaps_rollup: el kit suma smaps");
    informar("pss", pss_se_reparte(), "Pss no reparte las páginas compartidas");
    informar("fallos", se_cuentan_los_fallos(), "getrusage no cuenta un fallo por página");
    informar("pico", se_registra_el_pico(), "maxrss o VmHWM no recuerdan un pico pasado");
    informar("campos", status_desglosa_el_rss(),
             "a status le falta RssAnon, RssFile, RssShmem, VmHWM o VmPTE, o no cambian");
    informar("maquina", hay_contadores_de_la_maquina(), "a meminfo o a vmstat les faltan campos");
    informar("discos", hay_un_disco(), "diskstats no muestra ningún disco físico");
    informar("io", buscar("/proc/self/io", NULL, "read_bytes:") >= 0,
             "/proc/self/io no existe, o no trae read_bytes");
    informar("thp", llegan_paginas_enormes(), "se pidió una página enorme y no llegó");
    informar("cero", leer_no_ocupa(), "leer memoria nueva ocupa RAM: no hay página de ceros");
    informar("pagemap", pagemap_sigue_a_las_paginas(),
             "pagemap no existe, o no sigue a las páginas");
    informar("madv_free", madv_free_aplaza(), "MADV_FREE no existe, o libera en el acto");
    fijar_cpu(0); /* MADV_PAGEOUT no ve las páginas que acaban de llegar por otra CPU */
    int temporal = crear_temporal();
    informar("temporal", temporal != -1,
             "no se pudo crear un archivo sin nombre en $TMPDIR o /var/tmp");
    informar("cache_fria", se_enfria_un_archivo(temporal),
             "releer un archivo de $TMPDIR o /var/tmp no da un fallo mayor por página");
    informar("expulsar", se_expulsa_lo_limpio(temporal),
             "MADV_PAGEOUT no tira, sin usar swap, un archivo de $TMPDIR o /var/tmp");
    char *anonima = region_escrita(MAP_PRIVATE);
    informar("swap", llega_al_swap(anonima), "no hay swap, o MADV_PAGEOUT no lo usa");
    informar("swap_frio", vuelve_con_fallos_mayores(anonima),
             "volver del swap no da un fallo mayor por página, como con zram");
    informar("compromiso", se_cumple_el_modo_de_compromiso(),
             "mmap no sigue a overcommit_memory, o hay un límite de direcciones");
    informar("direcciones", sobran_direcciones(), "no se conceden muchos GiB ni con MAP_NORESERVE");
    informar("tablas", una_tabla_mide_una_pagina(), "VmPTE no crece una página por cada tabla");
    informar("glibc", malloc_es_de_glibc(), "malloc no es el de glibc 2.33 o posterior");
    informar("arenas", cada_hilo_recibe_arena(),
             "malloc no reserva una arena de 64 MiB para cada uno de siete hilos");
    return fin();
}
