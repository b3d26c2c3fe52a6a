/*
 * ¿Quién paga una página compartida? Varios procesos reales usan una región común y otra privada
 * cada uno. El padre no toca ninguna: solo marca el paso y lee el smaps de sus hijos.
 */
#define _GNU_SOURCE 1 /* MAP_ANONYMOUS */
#include "foto.h"
#include "hijo.h"
#include "proceso.h"
#include "region.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: compartir [--procesos N] [--privada MIB] [--comun MIB] [pausa]\n"
    "Mide RSS, PSS y USS de procesos que comparten memoria, solo en los mapeos del experimento.\n"
    "  --procesos N   cuántos procesos (2)\n"
    "  --privada MIB  lo que escribe cada uno para sí (10)\n"
    "  --comun MIB    lo que comparten todos (20)\n"
    "  pausa          espera un Enter tras cada fase\n";

enum { MAX_PROCESOS = 256, HEREDADA = 32 * MIB };

struct region {
    char *inicio;
    size_t bytes;
};

/* Con una página inaccesible a cada lado, el kernel no puede fundirla con un mapeo vecino. */
static struct region mapear(size_t bytes, int tipo)
{
    size_t pagina = bytes_por_pagina();
    char *mapeo = mmap(NULL, bytes + 2 * pagina, PROT_NONE, tipo | MAP_ANONYMOUS, -1, 0);
    if (mapeo == MAP_FAILED)
        fallar_llamada("mmap");
    if (mprotect(mapeo + pagina, bytes, PROT_READ | PROT_WRITE) == -1)
        fallar_llamada("mprotect");
    return (struct region){region_aislar(mapeo + pagina, bytes), bytes};
}

static void desmapear(struct region region)
{
    if (munmap(region.inicio, region.bytes) == -1)
        fallar_llamada("munmap");
}

/* Tras un fork las direcciones son las mismas, así que el padre sabe qué mapeos buscar. */
static void observar(const char *nombre, const pid_t *pids, int n, const struct region *regiones)
{
    struct uso suma = {0};
    int proc = proc_abrir("/proc");
    fase("%s", nombre);
    for (int i = 0; i < n; i++) {
        struct proceso proceso = proceso_abrir(proc, pids[i]);
        struct uso uso = {0};
        for (const struct region *region = regiones; region->bytes; region++) {
            struct mapeo mapeo = smaps_region(proceso.dir, region->inicio, region->bytes);
            uso_sumar(&uso, &mapeo.uso);
        }
        if (es_na(uso.kib[RSS]))
            fallar("PID %d: %s", pids[i],
                   causa_texto(proceso_explicar(&proceso, causa_de(uso.kib[RSS]))));
        linea(quien("proceso %d", i + 1), en_kib("RSS", uso.kib[RSS]), en_kib("PSS", uso.kib[PSS]),
              en_kib("USS", uso_uss(&uso)), cuenta("minflt", proceso.minflt),
              cuenta("PID", pids[i]));
        uso_sumar(&suma, &uso);
        proceso_cerrar(&proceso);
    }
    close(proc);
    linea("suma", en_kib("RSS", suma.kib[RSS]), en_kib("PSS", suma.kib[PSS]),
          en_kib("USS", uso_uss(&suma)));

    fputs("  Desde fuera, con bibliotecas y todo: lab08/leer_memoria", stdout);
    for (int i = 0; i < n; i++)
        printf(" %d", pids[i]);
    putchar('\n');
    pausar_mirando(pids[0]);
}

/* Un experimento aparte: aquí el proceso 1 es el padre, y el 2, un hijo nuevo. */
static void copiar_al_escribir(void)
{
    struct region heredada = mapear(HEREDADA, MAP_PRIVATE);
    region_escribir(heredada.inicio, HEREDADA);

    struct hijo hijo = hijo_crear();
    if (hijo.pid == 0) {
        ceder_turno(hijo);
        esperar_turno(hijo);
        region_escribir(heredada.inicio, HEREDADA / 4);
        hijo_esperar_fin(hijo);
    }
    pid_t pareja[] = {getpid(), hijo.pid};
    struct region regiones[] = {heredada, {0}};
    esperar_turno(hijo);
    observar("tras fork, sin escribir", pareja, 2, regiones);

    ceder_turno(hijo);
    esperar_turno(hijo);
    observar("el hijo escribe un cuarto", pareja, 2, regiones);
    hijo_despedir(hijo);
    desmapear(heredada);
}

int main(int argc, char **argv)
{
    cifra procesos = 2, mib_privada = 10, mib_comun = 20;
    preparar(argc, argv, AYUDA,
             OPCIONES(NUMERO("procesos", &procesos, 1, MAX_PROCESOS),
                      NUMERO("privada", &mib_privada, 1, MAX_MIB),
                      NUMERO("comun", &mib_comun, 1, MAX_MIB)));
    exigir_memoria(procesos * mib_privada + mib_comun + 2 * HEREDADA / MIB);
    printf("página: %zu; procesos: %lld; privada: %lld MiB; común: %lld MiB; heredada: %d MiB\n",
           bytes_por_pagina(), procesos, mib_privada, mib_comun, HEREDADA / MIB);

    struct region privada = mapear((size_t)mib_privada * MIB, MAP_PRIVATE);
    struct region comun = mapear((size_t)mib_comun * MIB, MAP_SHARED);
    struct region regiones[] = {privada, comun, {0}};
    struct hijo hijos[MAX_PROCESOS] = {0};
    pid_t pids[MAX_PROCESOS] = {0};
    for (int i = 0; i < procesos; i++) {
        hijos[i] = hijo_crear();
        if (hijos[i].pid == 0) {
            region_escribir(privada.inicio, privada.bytes);
            region_escribir(comun.inicio, comun.bytes); /* mapearla no basta: hay que tocarla */
            hijo_esperar_fin(hijos[i]);
        }
        pids[i] = hijos[i].pid;
        esperar_turno(hijos[i]);
    }
    desmapear(privada);
    desmapear(comun);
    observar("todos comparten", pids, (int)procesos, regiones);

    copiar_al_escribir();

    for (int i = 1; i < procesos; i++)
        hijo_despedir(hijos[i]);
    observar("queda uno solo", pids, 1, regiones);

    hijo_despedir(hijos[0]);
    return fin();
}
