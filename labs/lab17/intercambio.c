/*
 * Una página solo puede salir de la RAM si su contenido queda en otro sitio. La limpia ya está en
 * su archivo; la anónima necesita swap. Pedimos al kernel que las expulse, y las volvemos a leer.
 */
#define _GNU_SOURCE 1 /* MAP_ANONYMOUS y madvise */
#include "cpu.h"
#include "foto.h"
#include "hijo.h"
#include "region.h"
#include "temporal.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: intercambio [--mib N] [pausa]\n"
    "Expulsa de la RAM páginas limpias y sucias, y mide adónde van y qué cuesta que vuelvan.\n"
    "Su archivo temporal, sin nombre, va en $TMPDIR o en /var/tmp.\n"
    "  --mib N  tamaño de cada región, en MiB (16)\n"
    "  pausa    espera un Enter tras cada fase\n";

static void observar(const char *nombre, char *region, size_t bytes, struct medida otra)
{
    struct foto foto = foto_tomar();
    struct uso uso = smaps_region(ESTE_PROCESO, region, bytes).uso;
    fase("%s", nombre);
    linea(NULL, con_delta(cuenta("minflt", foto.minflt)), con_delta(cuenta("majflt", foto.majflt)));
    linea("región", en_kib("Rss", uso.kib[RSS]), en_kib("Anonymous", uso.kib[ANONYMOUS]),
          en_kib("Private_Clean", uso.kib[PRIVATE_CLEAN]),
          en_kib("Private_Dirty", uso.kib[PRIVATE_DIRTY]));
    linea("región", en_kib("Swap", uso.kib[SWAP]), en_kib("SwapPss", uso.kib[SWAP_PSS]), otra);
    pausar();
}

/* Lo que haría el kernel si le faltara RAM. Dice 0 aunque no saque ninguna página. */
static void expulsar(const char *nombre, char *region, size_t bytes)
{
    if (madvise(region, bytes, MADV_PAGEOUT) == -1)
        puts("Este kernel no tiene MADV_PAGEOUT, que llegó con Linux 5.4: no se expulsa nada.");
    observar(nombre, region, bytes, NADA);
}

/* Lee cada página, y cuenta las que conservan el 1 que les dejó region_escribir. */
static void releer(const char *nombre, char *region, size_t bytes)
{
    cifra intactas = 0;
    for (size_t i = 0; i < bytes; i += bytes_por_pagina())
        intactas += region[i] == 1;
    observar(nombre, region, bytes, cuenta("intactas", intactas));
}

static void paginas_de_archivo(int fd, size_t bytes)
{
    temporal_llenar(fd, bytes);
    char *region = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE, fd, 0);
    region_aislar(region, bytes);
    if (madvise(region, bytes, MADV_RANDOM) == -1) /* sin lectura anticipada */
        fallar_llamada("madvise(MADV_RANDOM)");
    region_leer(region, bytes);
    observar("archivo leído", region, bytes, NADA);
    region_escribir(region, bytes / 4);
    observar("un cuarto escrito", region, bytes, NADA);
    expulsar("archivo expulsado", region, bytes);
    region_leer(region + bytes / 4, bytes - bytes / 4);
    observar("lo limpio, releído", region, bytes, NADA);
    munmap(region, bytes);
}

static void paginas_anonimas(size_t bytes)
{
    /* Con una página inaccesible a cada lado, el kernel no puede fundirla con un mapeo vecino. */
    size_t pagina = bytes_por_pagina(), con_bordes = bytes + 2 * pagina;
    char *zona = mmap(NULL, con_bordes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *region = region_aislar(zona, con_bordes) + pagina;
    if (mprotect(region, bytes, PROT_READ | PROT_WRITE) == -1)
        fallar_llamada("mprotect");
    region_escribir(region, bytes);
    observar("anónima escrita", region, bytes, NADA);
    cifra swap = procfs_campo(AT_FDCWD, "/proc/meminfo", "SwapTotal");
    linea("máquina", en_kib("SwapTotal", swap));
    if (swap == 0)
        puts("Esta máquina no tiene swap. Compara con labs/lab17/grabada.txt, de una que sí.");
    expulsar("anónima expulsada", region, bytes);

    struct hijo hijo = hijo_crear();
    if (hijo.pid == 0)
        hijo_esperar_fin(hijo);
    esperar_turno(hijo);
    observar("con un hijo", region, bytes, NADA);
    hijo_despedir(hijo);

    releer("anónima releída", region, bytes);
    if (madvise(region, bytes, MADV_DONTNEED) == -1)
        fallar_llamada("madvise(MADV_DONTNEED)");
    releer("descartada y releída", region, bytes);
}

int main(int argc, char **argv)
{
    cifra mib = 16;
    preparar(argc, argv, AYUDA, OPCIONES(NUMERO("mib", &mib, 1, 128)));
    size_t bytes = exigir_memoria(2 * mib) / 2; /* la región, y su archivo en la caché */
    fijar_cpu(0); /* MADV_PAGEOUT no ve las páginas que acaban de llegar por otra CPU */
    printf("PID: %d; página: %zu; región: %zu bytes\n", getpid(), bytes_por_pagina(), bytes);

    int fd = temporal_crear();
    if (fd == -1)
        printf("Sin archivo temporal (%s), se saltan sus fases.\n", causa_texto(errno));
    else
        paginas_de_archivo(fd, bytes);
    paginas_anonimas(bytes);
    return fin();
}
