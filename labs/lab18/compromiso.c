/*
 * Una dirección no es RAM, pero tampoco es gratis. El kernel niega lo que no podría cumplir, salvo
 * que le eximamos; RLIMIT_AS cuenta direcciones; y cada página tocada necesita sitio en una tabla.
 */
#define _GNU_SOURCE 1 /* MAP_NORESERVE y madvise */
#include "foto.h"
#include "region.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: compromiso [--mib N] [pausa]\n"
    "Pide más memoria de la que hay, choca con RLIMIT_AS y mide las tablas de páginas.\n"
    "  --mib N  los MiB que se tocan, y los que deja libres RLIMIT_AS (16)\n"
    "  pausa    espera un Enter tras cada fase\n";

enum { RW = PROT_READ | PROT_WRITE, ANONIMA = MAP_PRIVATE | MAP_ANONYMOUS, BLOQUE = 256 * KIB };

static void observar(const char *nombre, struct medida resultado)
{
    struct foto foto = foto_tomar();
    fase("%s", nombre);
    linea(NULL, con_delta(en_kib("VmSize", foto.vmsize)),
          con_delta(en_kib("Rss", foto.uso.kib[RSS])),
          con_delta(en_kib("VmPTE", procfs_status("VmPTE"))), resultado);
    pausar();
}

/* Nadie toca estas regiones: no cabrían. Solo ENOMEM es una negativa; lo demás sería un error. */
static void responder(const char *nombre, bool concedida)
{
    if (!concedida && errno != ENOMEM)
        fallar_llamada("al pedir la región enorme");
    observar(nombre, cuenta("concedida", concedida));
}

static void pedir(const char *nombre, size_t enorme, int permisos, int opciones)
{
    char *region = mmap(NULL, enorme, permisos, opciones, -1, 0);
    responder(nombre, region != MAP_FAILED);
    if (region == MAP_FAILED)
        return;
    if (permisos == PROT_NONE)
        responder("enorme, tras mprotect", mprotect(region, enorme, RW) == 0);
    munmap(region, enorme);
}

static void agotar_direcciones(size_t margen)
{
    struct rlimit antes;
    getrlimit(RLIMIT_AS, &antes);
    rlim_t tope = (rlim_t)procfs_status("VmSize") * KIB + margen;
    if (setrlimit(RLIMIT_AS, &(struct rlimit){tope, antes.rlim_max}) == -1)
        fallar_llamada("setrlimit");
    cifra bloques = 0, de_sobra = 2 * (cifra)margen / BLOQUE;
    while (bloques < de_sobra && mmap(NULL, BLOQUE, PROT_NONE, ANONIMA, -1, 0) != MAP_FAILED)
        bloques++;
    observar("RLIMIT_AS agotado", cuenta("bloques", bloques));
    setrlimit(RLIMIT_AS, &antes);
}

/* En gVisor trae 2 MiB, y las páginas dispersas ocuparían gigas. */
static bool un_byte_trae_una_pagina(void)
{
    char *prueba = region_aislar(mmap(NULL, 8 * MIB, RW, ANONIMA, -1, 0), 8 * MIB);
    region_escribir(prueba + 4 * MIB, 1);
    cifra paginas = region_presentes(prueba, 8 * MIB);
    munmap(prueba, 8 * MIB);
    return paginas == 1;
}

/* Escribe en tantas páginas, una cada «paso» bytes. Devuelve NULL si no hay direcciones. */
static char *tocar(const char *nombre, size_t paginas, size_t paso)
{
    char *region = mmap(NULL, paginas * paso, RW, ANONIMA | MAP_NORESERVE, -1, 0);
    if (region == MAP_FAILED) {
        printf("Sin tantas direcciones (%s), se saltan sus fases.\n", causa_texto(errno));
        return NULL;
    }
    region_aislar(region, paginas * paso);
    for (size_t i = 0; i < paginas; i++)
        region_escribir(region + i * paso, 1);
    observar(nombre, NADA);
    return region;
}

static void dispersar(size_t paginas, size_t paso)
{
    char *region = tocar("páginas dispersas", paginas, paso);
    if (!region)
        return;
    if (madvise(region, paginas * paso, MADV_DONTNEED) == -1)
        fallar_llamada("madvise(MADV_DONTNEED)");
    observar("dispersas, descartadas", NADA);
    munmap(region, paginas * paso);
    observar("dispersas, desmapeadas", NADA);
}

int main(int argc, char **argv)
{
    cifra mib = 16;
    preparar(argc, argv, AYUDA, OPCIONES(NUMERO("mib", &mib, 1, 64)));
    size_t bytes = exigir_memoria(3 * mib) / 3; /* las juntas, las dispersas y sus tablas */
    bool por_paginas = un_byte_trae_una_pagina();
    struct sysinfo maquina = {0};
    sysinfo(&maquina);
    size_t enorme = 2 * ((maquina.totalram + maquina.totalswap) * maquina.mem_unit / MIB) * MIB;
    size_t pagina = bytes_por_pagina();
    printf("PID: %d; página: %zu; región: %zu bytes; enorme: %zu bytes\n", getpid(), pagina, bytes,
           enorme);

    cifra modo = procfs_numero(AT_FDCWD, "/proc/sys/vm/overcommit_memory", 0);
    observar("inicio", cuenta("modo", modo));
    pedir("enorme, para escribir", enorme, RW, ANONIMA);
    pedir("enorme, sin permisos", enorme, PROT_NONE, ANONIMA);
    pedir("enorme, sin garantía", enorme, RW, ANONIMA | MAP_NORESERVE);
    observar("enorme, devuelta", NADA);
    agotar_direcciones(bytes);

    /* Una tabla mide una página y gasta 8 bytes por entrada: con páginas de 4 KiB, cubre 2 MiB. */
    tocar("páginas juntas", bytes / pagina, pagina);
    if (por_paginas)
        dispersar(bytes / pagina, pagina / 8 * pagina);
    else
        puts("Aquí un byte trae más de una página: se saltan las dispersas.");
    return fin();
}
