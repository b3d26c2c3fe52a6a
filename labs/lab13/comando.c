#include "comando.h"
#include "causas.h"
#include "fallar.h"
#include "procfs.h"
#include "reloj.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NO_ARRANCA = -1, HOLGURA_KIB = 192, CAMBIADAS = 3 };
enum { ECO_US = 100 * 1000, INSISTENCIA_US = 3000 * 1000 };

static sigset_t senales; /* bloqueadas: se atienden al esperar, nunca a media muestra */

static const int CAMBIADA[CAMBIADAS] = {SIGPIPE, SIGXFSZ, SIGCHLD};
static struct sigaction accion_original[CAMBIADAS];
static sigset_t mascara_original;

cifra ahora_us(void)
{
    return reloj_ns(CLOCK_MONOTONIC) / 1000;
}

cifra cpu_us(void)
{
    return reloj_ns(CLOCK_PROCESS_CPUTIME_ID) / 1000;
}

void comando_recordar_senales(void)
{
    for (int i = 0; i < CAMBIADAS; i++)
        sigaction(CAMBIADA[i], NULL, &accion_original[i]);
    sigprocmask(SIG_BLOCK, NULL, &mascara_original);
}

static void decir_al_padre(struct hijo hijo, cifra dato)
{
    if (write(hijo.canal, &dato, sizeof dato) == -1)
        _exit(EXIT_FAILURE);
}

static struct hijo lanzar(char **orden)
{
    struct hijo hijo = hijo_crear();
    if (hijo.pid != 0)
        return hijo;
    esperar_turno(hijo);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (int i = 0; i < CAMBIADAS; i++)
        sigaction(CAMBIADA[i], &accion_original[i], NULL);
    sigprocmask(SIG_SETMASK, &mascara_original, NULL);
    struct rusage propio;
    getrusage(RUSAGE_SELF, &propio);
    decir_al_padre(hijo, propio.ru_maxrss);
    execvp(*orden, orden);
    int causa = errno;
    decir_al_padre(hijo, NO_ARRANCA);
    avisar("%s: %s", *orden, causa_texto(causa));
    _exit(causa == ENOENT ? 127 : 126);
}

void comando_preparar(struct comando *comando, char **orden)
{
    sigemptyset(&senales);
    sigaddset(&senales, SIGINT);
    sigaddset(&senales, SIGTERM);
    sigaddset(&senales, SIGCHLD);
    sigprocmask(SIG_BLOCK, &senales, NULL);
    comando->estado = SIGUE;
    comando->recogidos.pico = na(YA_TERMINO);
    if (!*orden)
        return;
    /* Sus huérfanos pasarán a ser hijos nuestros, y no de init. */
    if (prctl(PR_SET_CHILD_SUBREAPER, 1) == -1)
        avisar("este kernel no deja adoptar huérfanos: los del comando no se contarán");
    comando->hijo = lanzar(orden);
}

void comando_arrancar(struct comando *comando)
{
    ceder_turno(comando->hijo);
    for (cifra dato; read(comando->hijo.canal, &dato, sizeof dato) > 0;) { /* exec lo cierra */
        if (dato == NO_ARRANCA)
            comando->sin_arrancar = true;
        else
            comando->heredado = dato + HOLGURA_KIB; /* lo que aún toca execvp */
    }
}

bool comando_es_ajeno(const struct comando *comando, int pid)
{
    for (int i = 0; i < MAX_AJENOS; i++)
        if (comando->ajenos[i] == pid)
            return true;
    return false;
}

/* Recoge a los hijos que hayan terminado. Devuelve si eso adelanta la siguiente muestra. */
static bool recoger(struct comando *comando)
{
    bool seguia = comando->estado == SIGUE;
    struct rusage uso;
    int estado, pid;
    while ((pid = wait4(-1, &estado, WNOHANG, &uso)) > 0) {
        if (comando_es_ajeno(comando, pid))
            continue;
        if (pid == comando->hijo.pid && seguia)
            comando->estado = WIFSIGNALED(estado) ? 128 + WTERMSIG(estado) : WEXITSTATUS(estado);
        cifra pico = uso.ru_maxrss > comando->heredado ? uso.ru_maxrss : na(HEREDADO);
        comando->recogidos.pico = MAX(comando->recogidos.pico, pico);
        comando->recogidos.minflt += uso.ru_minflt;
        comando->recogidos.majflt += uso.ru_majflt;
        comando->recogidos.leidos += uso.ru_inblock * 512;
    }
    bool no_queda_nadie = pid == -1;
    return comando->estado != SIGUE && (seguia || no_queda_nadie);
}

/* Un mismo Ctrl-C puede llegar dos veces: del terminal, y del script que nos lanzó. */
static bool es_eco(const struct comando *comando)
{
    return comando->paradas && ahora_us() - comando->ultima_parada_us < ECO_US;
}

bool comando_esperar(struct comando *comando, cifra plazo_us)
{
    for (cifra falta; (falta = plazo_us - ahora_us()) > 0;) {
        siginfo_t aviso;
        int senal = sigtimedwait(&senales, &aviso,
                                 &(struct timespec){falta / 1000000, falta % 1000000 * 1000});
        if ((senal == SIGINT || senal == SIGTERM) && !es_eco(comando)) {
            bool vivo = comando->hijo.pid && comando->estado == SIGUE;
            if (vivo && aviso.si_code != SI_KERNEL) /* un Ctrl-C del terminal ya le llegó */
                kill(comando->hijo.pid, senal);
            /* En un intérprete, un Ctrl-C de vez en cuando no quiere decir que haya acabado. */
            bool insiste = ahora_us() - comando->ultima_parada_us < INSISTENCIA_US;
            comando->paradas = insiste ? comando->paradas + 1 : 1;
            comando->ultima_parada_us = ahora_us();
            return false;
        }
        /* Dos muestras del mismo milisegundo se llamarían igual. */
        if (senal == SIGCHLD && comando->hijo.pid && recoger(comando))
            plazo_us = ahora_us() + 1000;
    }
    return true;
}

int comando_concluir(struct comando *comando)
{
    if (!comando->hijo.pid)
        return EXIT_SUCCESS;
    while (comando->estado == SIGUE && comando->paradas < 2)
        comando_esperar(comando, ahora_us() + 1000000);
    return comando->estado == SIGUE ? 128 + SIGINT : comando->estado;
}
