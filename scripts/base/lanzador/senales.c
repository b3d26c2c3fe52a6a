/* Nuestras propias señales, y los nombres de las que matan a otros. */
#include "interno.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { PARADAS = 4, CAMBIADAS = 7 };
static const int CAMBIADA[CAMBIADAS] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT,
                                        SIGPIPE, SIGXFSZ, SIGCHLD};

static struct sigaction accion_original[CAMBIADAS];
static sigset_t mascara_original, paradas;
static char despedida[128];
static int anterior; /* la última señal de parada */
static long long anterior_us;

long long lanzador_ahora_us(void)
{
    struct timespec ahora;
    clock_gettime(CLOCK_MONOTONIC, &ahora);
    return (long long)ahora.tv_sec * LANZADOR_SEGUNDO + ahora.tv_nsec / 1000;
}

/* Una señal puede llegar dos veces: timeout la manda a su hijo y, después, a todo el grupo. */
long long lanzador_anotar_parada(int senal)
{
    long long pasado = anterior ? lanzador_ahora_us() - anterior_us : LLONG_MAX;
    long long eco = senal == SIGINT ? LANZADOR_SEGUNDO / 10 : LANZADOR_SEGUNDO;
    if (senal == anterior && pasado < eco)
        return 0;
    anterior = senal;
    anterior_us = lanzador_ahora_us();
    return pasado ? pasado : 1;
}

void lanzador_olvidar_parada(void)
{
    anterior = 0;
}

static void al_parar(int senal)
{
    if (!lanzador_anotar_parada(senal))
        return;
    lanzador_borrar_temporal();
    if (senal == SIGINT)
        (void)!write(STDERR_FILENO, despedida, strlen(despedida));
    _exit(128 + senal);
}

/* Con SIG_IGN, lo heredarían los hijos que no pasan por el lanzador. */
static void no_hacer_nada(int senal)
{
    (void)senal;
}

/* Si falta uno, su número le tocaría a un tubo. El relleno no sirve para nada, y exec lo cierra. */
static void ocupar_flujos_cerrados(void)
{
    for (int fd = 0; fd < LANZADOR_FLUJOS; fd++)
        if (fcntl(fd, F_GETFD) == -1)
            open("/", O_PATH | O_CLOEXEC);
}

void lanzador_iniciar(void)
{
    snprintf(despedida, sizeof despedida, "%.100s: interrumpido\n", program_invocation_short_name);
    ocupar_flujos_cerrados();
    sigprocmask(SIG_BLOCK, NULL, &mascara_original);
    for (int i = 0; i < CAMBIADAS; i++)
        sigaction(CAMBIADA[i], NULL, &accion_original[i]);

    struct sigaction parar = {.sa_handler = al_parar, .sa_flags = SA_RESTART};
    sigfillset(&parar.sa_mask);
    sigemptyset(&paradas);
    for (int i = 0; i < PARADAS; i++) {
        if (accion_original[i].sa_handler == SIG_IGN)
            continue;
        sigaddset(&paradas, CAMBIADA[i]);
        sigaction(CAMBIADA[i], &parar, NULL);
    }
    struct sigaction seguir = {.sa_handler = no_hacer_nada, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &seguir, NULL);
    sigaction(SIGXFSZ, &seguir, NULL);
    signal(SIGCHLD, SIG_DFL); /* si viniera ignorada, no habría a quién esperar */
}

void lanzador_devolver_senales(bool como_llegaron)
{
    sigset_t ninguna;
    sigemptyset(&ninguna);
    for (int i = 0; i < CAMBIADAS; i++) {
        if (!como_llegaron) /* tira la que le llegara cuando aún estaba en nuestro grupo */
            signal(CAMBIADA[i], SIG_IGN);
        signal(CAMBIADA[i], como_llegaron ? accion_original[i].sa_handler : SIG_DFL);
    }
    sigprocmask(SIG_SETMASK, como_llegaron ? &mascara_original : &ninguna, NULL);
}

/* El eco de la señal que paró al comando no debe matar al programa que nos sigue. */
void lanzador_ceder(const char *programa, const char *const *argv)
{
    lanzador_borrar_temporal();
    for (int i = 0; i < PARADAS; i++)
        if (CAMBIADA[i] == anterior)
            accion_original[i].sa_handler = SIG_IGN;
    lanzador_devolver_senales(true);
    execvp(programa, (char *const *)argv);
    fallar_llamada("no se pudo ejecutar %s", programa);
}

sigset_t lanzador_paradas(void)
{
    return paradas;
}

sigset_t lanzador_aplazar(void)
{
    sigset_t antes;
    sigprocmask(SIG_BLOCK, &paradas, &antes);
    return antes;
}

void lanzador_atender(sigset_t antes)
{
    sigprocmask(SIG_SETMASK, &antes, NULL);
}

const char *lanzador_nombre_de_senal(int senal)
{
    static const char *const NOMBRES[NSIG] = {
        [SIGHUP] = "HUP",   [SIGINT] = "INT",   [SIGQUIT] = "QUIT", [SIGILL] = "ILL",
        [SIGTRAP] = "TRAP", [SIGABRT] = "ABRT", [SIGBUS] = "BUS",   [SIGFPE] = "FPE",
        [SIGKILL] = "KILL", [SIGUSR1] = "USR1", [SIGSEGV] = "SEGV", [SIGUSR2] = "USR2",
        [SIGPIPE] = "PIPE", [SIGALRM] = "ALRM", [SIGTERM] = "TERM", [SIGXCPU] = "XCPU",
        [SIGXFSZ] = "XFSZ", [SIGSYS] = "SYS"};
    return senal > 0 && senal < NSIG && NOMBRES[senal] ? NOMBRES[senal] : componer("%d", senal);
}

char *lanzador_como_termino(int estado)
{
    if (estado > 128 && estado < 128 + 32)
        return componer("murió por la señal %s", lanzador_nombre_de_senal(estado - 128));
    return componer("terminó con estado %d", estado);
}
