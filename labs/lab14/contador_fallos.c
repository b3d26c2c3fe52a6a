/*
 * Contar fallos de página como un kernel, pero en espacio de usuario: varios hilos tocan páginas
 * protegidas, y un manejador de SIGSEGV las abre y las cuenta. La señal queda bloqueada mientras
 * se atiende, pero solo en su hilo, igual que una interrupción se enmascara solo en su CPU.
 */
#include "cpu.h"
#include "foto.h"
#include "region.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: contador_fallos [--hilos N] [--paginas N] [pausa]\n"
    "Cuenta de tres maneras los mismos fallos de página.\n"
    "  --hilos N    cuántos hilos (2)\n"
    "  --paginas N  cuántas páginas toca cada uno (20000)\n"
    "  pausa        espera un Enter tras cada fase\n";

enum { MAX_HILOS = 64, MAX_PAGINAS = 250000, TANDA = 10, TANDAS = 6, PACIENCIA_MS = 5000 };

static cifra hilos = 2;
static char *region;
static size_t pagina, bytes, bytes_por_hilo;
static pthread_barrier_t salida;

static volatile long simple, ensanchado; /* volatile obliga a ir a memoria, pero no es atómico */
static atomic_long atomico;
static atomic_long llegados, a_la_vez;

/* No es una barrera: si los hilos fueran de uno en uno, hay que poder contarlo y no colgarse. */
static void esperar_a_los_demas(void)
{
    llegados++;
    for (int ms = 0; llegados < hilos && ms < PACIENCIA_MS; ms++)
        poll(NULL, 0, 1);
    if (llegados == hilos)
        a_la_vez++;
}

static void al_fallar(int senal, siginfo_t *fallo, void *contexto)
{
    (void)contexto;
    size_t posicion = (uintptr_t)fallo->si_addr - (uintptr_t)region;
    if (posicion >= bytes) { /* un error de verdad */
        signal(senal, SIG_DFL);
        raise(senal);
        return;
    }
    /* Ensanchado a propósito: entre leer y escribir cabe una llamada al sistema entera. */
    long leido = ensanchado;
    if (posicion % bytes_por_hilo == 0 && llegados < hilos) /* el primer fallo de cada hilo */
        esperar_a_los_demas();
    if (mprotect(region + posicion - posicion % pagina, pagina, PROT_READ) == -1)
        abort();
    ensanchado = leido + 1;

    simple++;
    atomic_fetch_add_explicit(&atomico, 1, memory_order_relaxed);
}

static void *tocar(void *numero)
{
    fijar_cpu((int)(uintptr_t)numero);
    pthread_barrier_wait(&salida);
    region_leer(region + (uintptr_t)numero * bytes_por_hilo, bytes_por_hilo);
    return NULL;
}

static void contar_entre(unsigned n)
{
    pthread_t ids[MAX_HILOS];
    pthread_barrier_init(&salida, NULL, n);
    for (uintptr_t i = 0; i < n; i++)
        if ((errno = pthread_create(&ids[i], NULL, tocar, (void *)i)))
            fallar_llamada("pthread_create");
    for (unsigned i = 0; i < n; i++)
        pthread_join(ids[i], NULL);
}

static long nuevos_desde(long *anterior)
{
    long ahora = atomico, nuevos = ahora - *anterior;
    *anterior = ahora;
    return nuevos;
}

/* Dos observadores miran por turnos, con una tanda de fallos antes de cada mirada. */
static void observar(const char *nombre, char *paginas, long *estado_de_a, long *estado_de_b)
{
    fase("%s", nombre);
    puts("  Entre dos miradas del mismo observador hay dos tandas de fallos: eso debería ver.");
    *estado_de_a = *estado_de_b = atomico;
    for (size_t i = 0; i < TANDAS; i++) {
        region_leer(paginas + i * TANDA * pagina, TANDA * pagina);
        linea(quien("%c, mirada %zu", i % 2 ? 'B' : 'A', i / 2 + 1),
              cuenta("nuevos", nuevos_desde(i % 2 ? estado_de_b : estado_de_a)));
    }
    if (estado_de_a == estado_de_b)
        puts("  Parece regular, y está mal: cada uno ve solo lo ocurrido desde que miró el otro.");
    else
        puts("  Así está bien. La primera mirada de A ve menos porque solo ha habido una tanda.");
    pausar();
}

int main(int argc, char **argv)
{
    cifra paginas = 20000;
    preparar(argc, argv, AYUDA,
             OPCIONES(NUMERO("hilos", &hilos, 1, MAX_HILOS),
                      NUMERO("paginas", &paginas, 1, MAX_PAGINAS)));
    pagina = bytes_por_pagina();
    bytes_por_hilo = (size_t)paginas * pagina;
    size_t de_los_hilos = (size_t)hilos * bytes_por_hilo, de_una_ronda = pagina * TANDAS * TANDA;
    bytes = de_los_hilos + 2 * de_una_ronda;
    region = region_aislar(mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes);
    if (sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = al_fallar, .sa_flags = SA_SIGINFO},
                  NULL) == -1)
        fallar_llamada("sigaction");
    printf("PID: %d; CPU: %d; hilos: %lld; páginas: %lld; tanda: %d\n", getpid(), cpus_permitidas(),
           hilos, paginas, TANDA);

    contar_entre((unsigned)hilos);
    fase("tres contadores");
    linea(NULL, cuenta("esperados", hilos * paginas), cuenta("simple", simple),
          cuenta("ensanchado", ensanchado), cuenta("atomico", atomico));
    linea("hilos", cuenta("a_la_vez", a_la_vez), nota("coincidieron dentro del manejador"));
    puts(
        "  El segundo tiene la ventana ensanchada a propósito. Que uno acierte hoy no lo hace "
        "correcto.");
    if (cpus_permitidas() == 1)
        puts(
            "  Con una sola CPU los hilos se turnan: solo se pierde algo si el cambio de hilo cae "
            "entre\n"
            "  la lectura y la escritura, cosa rarísima en el simple y frecuente en el "
            "ensanchado.");
    pausar();

    static long de_todos;
    observar("un static para los dos", region + de_los_hilos, &de_todos, &de_todos);
    long de_a, de_b;
    observar("un estado para cada uno", region + de_los_hilos + de_una_ronda, &de_a, &de_b);
    return fin();
}
