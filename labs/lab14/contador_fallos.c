/*
 * Contar fallos de página como un kernel, pero en espacio de usuario: varios hilos tocan páginas
 * protegidas, y un manejador de SIGSEGV las abre y las cuenta. La señal queda bloqueada mientras
 * se atiende, pero solo en su hilo, igual que una interrupción se enmascara solo en su CPU.
 */
#define _GNU_SOURCE 1 /* sigaction y MAP_ANONYMOUS */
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
#include <sys/mman.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: contador_fallos [--hilos N] [--paginas N] [--tanda N] [pausa]\n"
    "Cuenta de tres maneras los mismos fallos de página.\n"
    "  --hilos N    cuántos hilos (2)\n"
    "  --paginas N  cuántas páginas toca cada uno (20000); entre todos, hasta un millón\n"
    "  --tanda N    cuántos fallos hay entre dos miradas (10)\n"
    "  pausa        espera un Enter tras cada fase\n";

enum { MAX_HILOS = 64, MAX_FALLOS = 1000000, MIRADAS = 6, PACIENCIA_MS = 5000 };

static cifra hilos = 2, paginas = 20000, tanda = 10;
static char *region;
static size_t pagina, bytes;

static volatile long simple, ensanchado; /* volatile obliga a ir a memoria, pero no es atómico */
static atomic_long atomico, llegados, a_la_vez;

static void al_fallar(int senal, siginfo_t *fallo, void *contexto)
{
    (void)contexto;
    long leido = ensanchado; /* a propósito: hasta que se escribe cabe una llamada al sistema */
    if (llegados < hilos) {  /* en su primer fallo, cada hilo espera un rato a los demás */
        llegados++;
        for (int ms = 0; llegados < hilos && ms < PACIENCIA_MS; ms++)
            poll(NULL, 0, 1);
        a_la_vez += llegados == hilos;
    }
    size_t posicion = (uintptr_t)fallo->si_addr - (uintptr_t)region;
    if (posicion >= bytes || mprotect(region + posicion / pagina * pagina, pagina, PROT_READ) == -1)
        signal(senal, SIG_DFL); /* un error de verdad: al repetirse, matará al proceso */
    ensanchado = leido + 1;
    simple++;
    atomic_fetch_add_explicit(&atomico, 1, memory_order_relaxed);
}

static void *tocar(void *numero)
{
    size_t suyos = (size_t)paginas * pagina;
    fijar_cpu((int)(uintptr_t)numero);
    region_leer(region + (uintptr_t)numero * suyos, suyos);
    return NULL;
}

/* Dos observadores miran por turnos, con una tanda de fallos antes de cada mirada. */
static void observar(const char *nombre, long *visto_por_a, long *visto_por_b, const char *moraleja)
{
    fase("%s", nombre);
    puts("  Entre dos miradas del mismo observador hay dos tandas de fallos: eso debería ver.");
    *visto_por_a = *visto_por_b = atomico;
    for (int i = 0; i < MIRADAS; i++) {
        for (cifra fallo = 0; fallo < tanda; fallo++) {
            if (mprotect(region, pagina, PROT_NONE) == -1)
                fallar_llamada("mprotect");
            region_leer(region, pagina);
        }
        long *visto = i % 2 ? visto_por_b : visto_por_a;
        linea(quien("%c, mirada %d", "AB"[i % 2], i / 2 + 1), cuenta("nuevos", atomico - *visto));
        *visto = atomico;
    }
    printf("  %s\n", moraleja);
    pausar();
}

int main(int argc, char **argv)
{
    preparar(argc, argv, AYUDA,
             OPCIONES(NUMERO("hilos", &hilos, 1, MAX_HILOS), NUMERO("paginas", &paginas, 1, 250000),
                      NUMERO("tanda", &tanda, 1, 1000)));
    if (hilos * paginas > MAX_FALLOS) /* cada uno cuesta una señal: serían minutos */
        fallar("entre todos los hilos, como mucho %d páginas; baja --paginas", MAX_FALLOS);
    pagina = bytes_por_pagina();
    bytes = (size_t)(hilos * paginas) * pagina;
    region = region_aislar(mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes);
    struct sigaction accion = {.sa_sigaction = al_fallar, .sa_flags = SA_SIGINFO};
    if (sigaction(SIGSEGV, &accion, NULL) == -1)
        fallar_llamada("sigaction");
    printf("PID: %d; CPU: %d; hilos: %lld; páginas: %lld; tanda: %lld\n", getpid(),
           cpus_permitidas(), hilos, paginas, tanda);

    pthread_t ids[MAX_HILOS] = {0};
    for (intptr_t i = 0; i < hilos; i++)
        if ((errno = pthread_create(&ids[i], NULL, tocar, (void *)i)))
            fallar_llamada("pthread_create");
    for (int i = 0; i < hilos; i++)
        pthread_join(ids[i], NULL);
    fase("tres contadores");
    linea(NULL, cuenta("esperados", hilos * paginas), cuenta("simple", simple),
          cuenta("ensanchado", ensanchado), cuenta("atomico", atomico));
    linea("hilos", cuenta("a_la_vez", a_la_vez), nota("coincidieron dentro del manejador"));
    puts("  El segundo falla más a propósito. Que uno acierte hoy no lo hace correcto.");
    if (cpus_permitidas() == 1)
        puts("  Con una sola CPU, solo se pierde algo si el hilo cambia entre leer y escribir.");
    pausar();

    static long de_todos;
    observar("un static para los dos", &de_todos, &de_todos,
             "Parece regular, y está mal: cada uno ve solo lo ocurrido desde que miró el otro.");
    long de_a, de_b;
    observar("un estado para cada uno", &de_a, &de_b,
             "Así está bien. La primera mirada de A ve menos porque solo ha habido una tanda.");
    return fin();
}
