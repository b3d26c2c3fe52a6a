/*
 * Liberar no es devolver. Entre el programa y el kernel está el asignador, y cada capa lleva su
 * cuenta: los bytes vivos, lo que el asignador tiene pedido y las páginas que están en RAM.
 */
#define _GNU_SOURCE 1 /* AT_FDCWD */
#include "foto.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: capas [--bloques N] [pausa]\n"
    "Pide bloques de 1 KiB, los libera por partes y mide las tres capas.\n"
    "  --bloques N  cuántos bloques (65536)\n"
    "  pausa        espera un Enter tras cada fase\n";

enum { BLOQUE = KIB, MAX_BLOQUES = 1024 * 1024 };
enum { SIN_GLIBC = CAUSA_PROPIA };

static char *volatile bloques[MAX_BLOQUES];
static cifra vivos;

/* mallinfo2 y malloc_trim son de glibc; la primera existe desde la 2.33. */
#if defined __GLIBC__ && __GLIBC_MINOR__ >= 33
static cifra kib_del_asignador(void)
{
    struct mallinfo2 cuentas = mallinfo2();
    return (cifra)(cuentas.arena + cuentas.hblkhd) / KIB;
}

static cifra kib_de_la_cola(void)
{
    return (cifra)mallinfo2().keepcost / KIB;
}
#else
static cifra kib_del_asignador(void)
{
    return na(SIN_GLIBC);
}
#define kib_de_la_cola kib_del_asignador
#define malloc_trim(margen) puts("Esta libc no tiene malloc_trim: la fase siguiente no hace nada.")
#endif

static void observar(const char *nombre)
{
    fase("%s", nombre);
    linea(NULL, con_delta(en_kib("vivos", vivos / KIB)),
          con_delta(en_kib("asignador", kib_del_asignador())),
          con_delta(en_kib("residente", smaps_total(ESTE_PROCESO).kib[ANONYMOUS])),
          con_delta(en_kib("cola", kib_de_la_cola())));
    if (vivos == 0)
        linea("proceso", en_kib("Rss", smaps_total(ESTE_PROCESO).kib[RSS]),
              nota("incluye el código, que no entra en «residente»"));
    pausar();
}

static void liberar(cifra i)
{
    if (bloques[i])
        vivos -= BLOQUE;
    free(bloques[i]);
    bloques[i] = NULL;
}

int main(int argc, char **argv)
{
    cifra n = 65536;
    causa_definir(SIN_GLIBC, "hace falta glibc 2.33 o posterior");
    preparar(argc, argv, AYUDA, OPCIONES(NUMERO("bloques", &n, 1024, MAX_BLOQUES)));
    exigir_memoria(n * BLOQUE / MIB);
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); /* con páginas enormes, todo iría de 2 en 2 MiB */
    for (cifra i = 0; i < n; i++)          /* que los punteros ya ocupen su sitio al empezar */
        bloques[i] = NULL;
    /* glibc 2.43 crea su caché en el primer free: que no quede al final del heap, sujetándolo. */
    void *volatile estreno = malloc(1);
    free(estreno);
    printf("PID: %d; página: %zu; bloques: %lld\n", getpid(), bytes_por_pagina(), n);
    observar("inicio");

    for (cifra i = 0; i < n; i++, vivos += BLOQUE) {
        char *bloque = malloc(BLOQUE);
        if (!bloque)
            fallar_llamada("malloc");
        bloques[i] = memset(bloque, 1, BLOQUE);
    }
    observar("bloques escritos");

    for (cifra i = 0; i < n; i++)
        if ((n - 1 - i) % 4 != 0)
            liberar(i);
    observar("queda uno de cada cuatro");

    malloc_trim(0);
    observar("primer malloc_trim");

    for (cifra i = 0; i < n - 1; i++)
        liberar(i);
    observar("queda solo el último");

    malloc_trim(0);
    observar("segundo malloc_trim");

    liberar(n - 1);
    return fin();
}
