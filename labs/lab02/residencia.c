/*
 * Qué hace residente a una página, y qué hay detrás de ella: nada (la página de ceros), memoria
 * anónima, memoria compartida, un archivo o una página enorme.
 */
#define _GNU_SOURCE 1 /* madvise y posix_fadvise */
#include "cpu.h"
#include "foto.h"
#include "region.h"
#include "temporal.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: residencia [--mib N] [pausa]\n"
    "Toca memoria de varias clases y mide qué queda en RAM y a qué precio.\n"
    "Su archivo temporal, sin nombre, va en $TMPDIR o en /var/tmp.\n"
    "  --mib N  tamaño de las regiones anónimas, en MiB (32)\n"
    "  pausa    espera un Enter tras cada fase\n";

enum { ARCHIVO = 16 * MIB, RW = PROT_READ | PROT_WRITE };

static void medir(const char *nombre, const char *clase, char *region, size_t bytes)
{
    struct foto foto = foto_tomar();
    fase("%s", nombre);
    linea(NULL, con_delta(en_kib("RssAnon", procfs_status("RssAnon"))),
          con_delta(en_kib("RssFile", procfs_status("RssFile"))),
          con_delta(en_kib("RssShmem", procfs_status("RssShmem"))));
    linea(NULL, con_delta(cuenta("minflt", foto.minflt)), con_delta(cuenta("majflt", foto.majflt)),
          con_delta(en_kib("VmPTE", procfs_status("VmPTE"))),
          con_delta(en_kib("LazyFree", foto.uso.kib[LAZY_FREE])));
    region_imprimir(clase, region, bytes);
}

static void observar(const char *nombre, const char *clase, char *region, size_t bytes)
{
    medir(nombre, clase, region, bytes);
    pausar();
}

static void memoria_anonima(size_t bytes)
{
    char *region = region_aislar(mmap(NULL, bytes, RW, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes);
    region_leer(region, bytes);
    observar("solo leída", "privada", region, bytes);

    region_escribir(region, bytes);
    observar("escrita", "privada", region, bytes);

    if (madvise(region, bytes, MADV_FREE) == -1)
        puts("Este kernel no tiene MADV_FREE: la fase siguiente no hace nada.");
    observar("MADV_FREE", "privada", region, bytes);

    if (madvise(region, bytes, MADV_DONTNEED) == -1)
        fallar_llamada("madvise(MADV_DONTNEED)");
    observar("MADV_DONTNEED", "privada", region, bytes);

    region = region_aislar(mmap(NULL, bytes, RW, MAP_SHARED | MAP_ANONYMOUS, -1, 0), bytes);
    region_escribir(region, bytes);
    observar("compartida", "común", region, bytes);
}

/* Devuelve cuántas de sus páginas estaban ya en la caché. */
static cifra leer_archivo(const char *nombre, int fd)
{
    char *region = region_aislar(mmap(NULL, ARCHIVO, PROT_READ, MAP_SHARED, fd, 0), ARCHIVO);
    if (madvise(region, ARCHIVO, MADV_RANDOM) == -1) /* sin lectura anticipada */
        fallar_llamada("madvise(MADV_RANDOM)");
    cifra en_cache = region_presentes(region, ARCHIVO);
    region_leer(region, ARCHIVO);
    medir(nombre, "archivo", region, ARCHIVO);
    linea("caché", cuenta("aciertos", en_cache),
          cuenta("ausentes", restar(ARCHIVO / (cifra)bytes_por_pagina(), en_cache)));
    pausar();
    return en_cache;
}

static void archivo_frio_y_caliente(void)
{
    int fd = temporal_crear();
    if (fd == -1) {
        printf("Sin archivo temporal (%s), se saltan sus dos fases.\n", causa_texto(errno));
        return;
    }
    /* Solo se puede expulsar de la caché lo que ya está en el disco y nadie tiene mapeado. */
    temporal_llenar(fd, ARCHIVO);                         /* write y fsync */
    errno = posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED); /* devuelve el error, no -1 */
    if (errno)
        fallar_llamada("no se pudo enfriar el archivo temporal");
    if (leer_archivo("archivo frío", fd) > 0)
        puts("El archivo no llegó a enfriarse: en tmpfs, por ejemplo, la caché es su única copia.");
    leer_archivo("archivo caliente", fd);
    close(fd);
}

static void pagina_enorme(size_t enorme)
{
    char *zona = mmap(NULL, 2 * enorme, RW, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (zona == MAP_FAILED)
        fallar_llamada("mmap");
    char *region = zona + (enorme - (uintptr_t)zona % enorme) % enorme;
    madvise(region, enorme, MADV_HUGEPAGE); /* que diga 0 no garantiza nada: hay que medir */
    region_escribir(region, 1);
    if (smaps_region(ESTE_PROCESO, region, enorme).uso.kib[ANON_HUGE_PAGES] <= 0)
        puts("El kernel no ha dado la página enorme.");
    observar("un byte en una página enorme", "enorme", region, enorme);
}

int main(int argc, char **argv)
{
    cifra mib = 32;
    preparar(argc, argv, AYUDA, OPCIONES(NUMERO("mib", &mib, 1, MAX_MIB)));
    size_t bytes = exigir_memoria(mib);
    fijar_cpu(0); /* los contadores de status llevan un retraso por cada CPU que se usa */
    cifra enorme = procfs_numero(AT_FDCWD, "/sys/kernel/mm/transparent_hugepage/hpage_pmd_size", 0);
    if (es_na(enorme) || enorme > 64 * MIB)
        enorme = 0;
    printf(
        "PID: %d; página: %zu; región: %zu bytes; archivo: %d bytes; enorme: %lld bytes; "
        "lote: %d\n",
        getpid(), bytes_por_pagina(), bytes, ARCHIVO, enorme, paginas_por_lote());

    observar("inicio", "privada", NULL, 0);
    memoria_anonima(bytes);
    archivo_frio_y_caliente();
    if (enorme)
        pagina_enorme((size_t)enorme);
    else
        puts("Este kernel no tiene páginas enormes de 64 MiB o menos: se salta su fase.");
    return fin();
}
