/* Cuántas direcciones se conceden, qué cuestan, y cuántas gasta malloc. */
#include "prueba.h"

#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { ARENAS = 7, MIB_DEL_LAB05 = 2048 /* con 20 hilos, sus pilas y sus arenas */ };

static bool se_concede(size_t longitud, int permisos, int opciones)
{
    void *region = mmap(NULL, longitud, permisos, MAP_PRIVATE | MAP_ANONYMOUS | opciones, -1, 0);
    return region != MAP_FAILED && munmap(region, longitud) == 0;
}

static bool se_cumple_el_modo_de_compromiso(void)
{
    long modo = prueba_buscar("/proc/sys/vm/overcommit_memory", NULL, "");
    long kib = prueba_buscar("/proc/meminfo", NULL, "MemTotal:") +
               prueba_buscar("/proc/meminfo", NULL, "SwapTotal:");
    size_t enorme = 2 * (size_t)kib * KIB;
    return modo != -1 && se_concede(enorme, PROT_NONE, 0) &&
           se_concede(enorme, PROT_READ | PROT_WRITE, 0) == (modo == 1) &&
           se_concede(enorme, PROT_READ | PROT_WRITE, MAP_NORESERVE) == (modo != 2);
}

/* Tantas como pide el laboratorio 18 con su mayor --mib. */
static bool sobran_direcciones(void)
{
    return se_concede(PAGINA / 8 * 64 * MIB, PROT_READ | PROT_WRITE, MAP_NORESERVE);
}

/* En POWER, por ejemplo, una tabla es solo un trozo de página. */
static bool una_tabla_mide_una_pagina(void)
{
    size_t alcance = PAGINA / 8 * PAGINA, tablas = 4;
    char *zona = mmap(NULL, (tablas + 1) * alcance, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (zona == MAP_FAILED)
        return false;
    long antes = prueba_buscar("/proc/self/status", NULL, "VmPTE:");
    for (size_t i = 1; i <= tablas; i++)
        if (mprotect(zona + i * alcance - PAGINA, PAGINA, PROT_WRITE) == 0)
            *(volatile char *)(zona + i * alcance - PAGINA) = 1;
    long despues = prueba_buscar("/proc/self/status", NULL, "VmPTE:");
    munmap(zona, (tablas + 1) * alcance);
    return (despues - antes) * KIB >= (long)((tablas - 1) * PAGINA);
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
    long antes = prueba_buscar("/proc/self/status", NULL, "VmSize:");
    encadenar_hilos(&quedan);
    return prueba_buscar("/proc/self/status", NULL, "VmSize:") - antes >= ARENAS * 64 * KIB;
}

static const char *culpar_al_limite(const char *si_no_hay)
{
    if (prueba_limitado(RLIMIT_AS))
        return "ulimit -v no deja reservar tantas direcciones";
    if (prueba_limitado(RLIMIT_DATA))
        return "ulimit -d no deja reservar tantas direcciones";
    return si_no_hay;
}

void probar_direcciones(void)
{
    prueba_informar("compromiso", se_cumple_el_modo_de_compromiso(),
                    culpar_al_limite("mmap no sigue a overcommit_memory"));
    prueba_informar("direcciones", sobran_direcciones(),
                    culpar_al_limite("no se conceden muchos GiB ni con MAP_NORESERVE"));
    prueba_informar("tablas", una_tabla_mide_una_pagina(),
                    "VmPTE no crece una página por cada tabla");
    prueba_informar("glibc", malloc_es_de_glibc(), "malloc no es el de glibc 2.33 o posterior");
    if (se_concede((size_t)MIB_DEL_LAB05 * MIB, PROT_NONE, 0))
        prueba_informar(
            "arenas", cada_hilo_recibe_arena(),
            "malloc no reserva 64 MiB para cada uno de siete hilos, o ulimit -u no deja crearlos");
    else
        prueba_informar("arenas", false, culpar_al_limite("no se conceden 2 GiB de direcciones"));
}
