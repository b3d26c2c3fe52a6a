/*
 * Massif sigue a malloc; ni a mmap ni a la RAM. Aquí hay tres maneras de tener memoria viva, y
 * cada herramienta ve unas distintas: un pool propio, bloques retenidos y una fuga.
 */
#define _GNU_SOURCE 1 /* MAP_ANONYMOUS */
#include "foto.h"
#include "region.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: pool [--usado MIB] [--retenido MIB] [--fuga] [pausa]\n"
    "Reparte objetos de un pool de 64 MiB y retiene bloques de malloc.\n"
    "  --usado MIB     lo que se reparte del pool (8)\n"
    "  --retenido MIB  lo que se pide a malloc y se conserva (4)\n"
    "  --fuga          pierde además 2 MiB\n"
    "  pausa           espera un Enter tras cada fase\n";

enum { POOL = 64 * MIB, OBJETO = 64, BLOQUE = 64 * KIB, FUGA = 2 * MIB, MAX_RETENIDO = 64 };

static struct {
    char *inicio;
    size_t usado;
} pool;

/* volatile: nadie vuelve a leer estos punteros, y el compilador se ahorraría los bloques. */
static char *volatile retenidos[MAX_RETENIDO * MIB / BLOQUE];
static char *volatile ultimo;
static cifra vivos;

/* Repartir es avanzar un puntero: ninguna herramienta se entera. */
static void *sacar_del_pool(size_t bytes)
{
    void *objeto = pool.inicio + pool.usado;
    pool.usado += bytes;
    vivos += (cifra)bytes;
    return objeto;
}

static char *pedir_bloque(void)
{
    char *bloque = malloc(BLOQUE);
    if (!bloque)
        fallar_llamada("malloc");
    vivos += BLOQUE;
    return memset(bloque, 1, BLOQUE);
}

static void observar(const char *nombre)
{
    fase("%s", nombre);
    linea(NULL, con_delta(en_kib("vivos", vivos / KIB)),
          con_delta(en_kib("VmSize", procfs_status("VmSize"))),
          con_delta(en_kib("Rss", smaps_total(ESTE_PROCESO).kib[RSS])));
    region_imprimir("región", pool.inicio, pool.inicio ? POOL : 0);
    pausar();
}

int main(int argc, char **argv)
{
    cifra usado = 8, retenido = 4;
    bool fuga = false;
    preparar(argc, argv, AYUDA,
             OPCIONES(NUMERO("usado", &usado, 1, POOL / MIB),
                      NUMERO("retenido", &retenido, 0, MAX_RETENIDO), BANDERA("fuga", &fuga)));
    printf(
        "PID: %d; página: %zu; pool: %d MiB; usado: %lld MiB; retenido: %lld MiB; fuga: %d MiB\n",
        getpid(), bytes_por_pagina(), POOL / MIB, usado, retenido, fuga ? FUGA / MIB : 0);
    observar("inicio");

    void *mapeo = mmap(NULL, POOL, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pool.inicio = region_aislar(mapeo, POOL);
    for (cifra i = 0; i < usado * MIB / OBJETO; i++)
        memset(sacar_del_pool(OBJETO), 1, OBJETO);
    observar("objetos en el pool");

    for (cifra i = 0; i < retenido * MIB / BLOQUE; i++)
        retenidos[i] = pedir_bloque();
    observar("bloques retenidos");

    if (fuga) {
        for (int i = 0; i < FUGA / BLOQUE; i++)
            ultimo = pedir_bloque(); /* pisa el único puntero al bloque anterior */
        ultimo = NULL;
        observar("bloques perdidos");
    }
    return fin();
}
