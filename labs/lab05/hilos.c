/*
 * Los hilos comparten un único espacio de direcciones. Sus pilas y las arenas de malloc lo inflan
 * sin ocupar apenas RAM, y cada hilo dice tener el RSS de todo el proceso.
 */
#define _GNU_SOURCE 1 /* pthread_barrier_t y syscall */
#include "cpu.h"
#include "foto.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: hilos [--hilos N] [--pila MIB] [pausa]\n"
    "Crea hilos, hace un malloc en cada uno y mide el proceso.\n"
    "  --hilos N   cuántos, además del principal (4)\n"
    "  --pila MIB  la pila de cada uno (la que elija la libc)\n"
    "  pausa       espera un Enter tras cada fase\n";

enum { MAX_HILOS = 64, MAX_PILA_MIB = 64 };

static struct hilo {
    pthread_t id;
    long tid;
    void *pila, *bloque;
} hilos[MAX_HILOS];

static pthread_barrier_t turno;

/* Nadie sigue hasta que han llegado todos, el principal incluido. */
static void reunirse(void)
{
    pthread_barrier_wait(&turno);
}

static void *trabajar(void *datos)
{
    struct hilo *yo = datos;
    yo->tid = syscall(SYS_gettid);
    yo->pila = __builtin_frame_address(0);
    reunirse(); /* el principal mide… */
    reunirse(); /* …y da paso */
    yo->bloque = malloc(100);
    reunirse();
    reunirse();
    free(yo->bloque);
    return NULL;
}

static void observar(const char *nombre)
{
    fase("%s", nombre);
    linea(NULL, con_delta(en_kib("VmSize", procfs_status("VmSize"))),
          con_delta(en_kib("Rss", smaps_total(ESTE_PROCESO).kib[RSS])),
          cuenta("Threads", procfs_status("Threads")));
}

/* Lo mismo que muestra «ps -L»: una fila por hilo. */
static void imprimir_filas(int n)
{
    cifra principal = procfs_status("VmRSS"), suma = principal;
    cifra paginas = procfs_numero(AT_FDCWD, "/proc/self/statm", 1); /* otra fuente, para comparar */
    linea("principal", en_kib("RSS", principal),
          en_kib("statm", multiplicar(paginas, (cifra)bytes_por_pagina() / KIB)));
    for (int i = 0; i < n; i++) {
        char ruta[48];
        snprintf(ruta, sizeof ruta, "/proc/self/task/%ld/status", hilos[i].tid);
        cifra rss = procfs_campo(AT_FDCWD, ruta, "VmRSS");
        linea(quien("hilo %d", i + 1), en_kib("RSS", rss), cuenta("TID", hilos[i].tid));
        printf("    su pila está en %p, y su bloque, en %p\n", hilos[i].pila, hilos[i].bloque);
        suma = sumar(suma, rss);
    }
    linea("suma de filas", en_kib("RSS", suma), nota("la misma memoria, contada una vez por hilo"));
}

int main(int argc, char **argv)
{
    cifra n = 4, mib_de_pila = 0;
    size_t pila;
    pthread_attr_t atributos;
    preparar(
        argc, argv, AYUDA,
        OPCIONES(NUMERO("hilos", &n, 1, MAX_HILOS), NUMERO("pila", &mib_de_pila, 1, MAX_PILA_MIB)));
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); /* con páginas enormes, tocar una pila costaría 2 MiB */
    pthread_attr_init(&atributos);
    if (mib_de_pila)
        pthread_attr_setstacksize(&atributos, (size_t)mib_de_pila * MIB);
    pthread_attr_getstacksize(&atributos, &pila);
    pthread_barrier_init(&turno, NULL, (unsigned)n + 1);
    void *volatile estreno = malloc(1); /* que estrenar el heap no se cargue a los hilos */
    free(estreno);
    printf("PID: %d; página: %zu; hilos: %lld; pila: %zu bytes; lote: %d\n", getpid(),
           bytes_por_pagina(), n, pila, paginas_por_lote());
    observar("inicio");
    pausar();

    for (int i = 0; i < n; i++) {
        errno = pthread_create(&hilos[i].id, &atributos, trabajar, &hilos[i]);
        if (errno)
            fallar_llamada("pthread_create");
    }
    reunirse();
    observar("hilos creados");
    pausar();

    reunirse();
    reunirse();
    observar("un malloc en cada hilo");
    imprimir_filas((int)n);
#ifndef __GLIBC__
    puts("  Esta libc no es glibc: no crea una arena para cada hilo.");
#endif
    pausar();

    reunirse();
    for (int i = 0; i < n; i++)
        pthread_join(hilos[i].id, NULL);
    for (int ms = 0; ms < 1000 && procfs_status("Threads") > 1; ms++)
        usleep(1000); /* pthread_join vuelve un poco antes de que el kernel dé de baja al hilo */
    observar("hilos terminados");
    pausar();
    return fin();
}
