/*
 * Un informe periódico de la memoria. Los totales esconden las ráfagas; los cambios entre dos
 * muestras las enseñan. Aquí está el bucle: cuándo mirar y cuándo parar.
 */
#include "hijo.h"
#include "informe.h"
#include "opciones.h"
#include "reloj.h"
#include "salida.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: monitor [--intervalo MS] [--muestras N] [--pss] [--salida ARCHIVO] [--proc DIR]\n"
    "             [--pid PID | -- COMANDO...]\n"
    "Muestra cada cierto tiempo la memoria libre, el slab, la caché, los fallos y las lecturas de "
    "disco.\n"
    "  --intervalo MS    entre dos muestras (1000)\n"
    "  --muestras N      cuántas toma (5; con un proceso, hasta que termine). Ctrl-C también para\n"
    "  --pid PID         añade ese proceso con sus descendientes\n"
    "  -- COMANDO...     lo ejecuta, lo añade y termina con su mismo estado\n"
    "  --pss             añade el PSS, que cuesta mucho más de leer\n"
    "  --salida ARCHIVO  escribe el informe en un archivo nuevo, aparte de lo que imprima el "
    "comando\n"
    "  --proc DIR        lee otro /proc\n";

enum { UN_DIA = 24 * 3600 * 1000, SIGUE = -1 };

struct comando {
    struct hijo hijo; /* pid 0 si no hay comando */
    int estado;       /* SIGUE, o el que daría la shell */
    struct rusage recursos;
};

static sigset_t senales; /* bloqueadas: se atienden al esperar, nunca a media muestra */

static cifra ahora_us(void)
{
    return reloj_ns(CLOCK_MONOTONIC) / 1000;
}

static int abrir_registro(const char *ruta)
{
    struct stat previo;
    int fd = open(ruta, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd == -1 || fstat(fd, &previo) == -1)
        fallar_llamada("%s", ruta);
    if (S_ISREG(previo.st_mode) && previo.st_size > 0)
        fallar("%s ya existe; bórralo o elige otro nombre", ruta);
    return fd;
}

/* El hijo espera su turno: así la primera muestra es anterior a todo lo que haga el comando. */
static struct hijo lanzar(char **orden)
{
    struct hijo hijo = hijo_crear();
    if (hijo.pid != 0)
        return hijo;
    esperar_turno(hijo);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &senales, NULL);
    execvp(*orden, orden);
    int causa = errno;
    avisar("%s: %s", *orden, causa_texto(causa));
    _exit(causa == ENOENT ? 127 : 126);
}

/* Duerme hasta el plazo, o hasta que el comando termine. Devuelve false si nos piden parar. */
static bool esperar(cifra plazo, struct comando *comando)
{
    for (cifra falta; (falta = plazo - ahora_us()) > 0;) {
        siginfo_t aviso;
        int estado,
            senal = sigtimedwait(&senales, &aviso,
                                 &(struct timespec){falta / 1000000, falta % 1000000 * 1000});
        bool vivo = comando->hijo.pid && comando->estado == SIGUE;
        if (senal == SIGINT || senal == SIGTERM) {
            if (vivo && aviso.si_code != SI_KERNEL) /* un Ctrl-C del terminal ya le llegó */
                kill(comando->hijo.pid, senal);
            return false;
        }
        if (senal == SIGCHLD && vivo &&
            wait4(comando->hijo.pid, &estado, WNOHANG, &comando->recursos) > 0) {
            comando->estado = WIFSIGNALED(estado) ? 128 + WTERMSIG(estado) : WEXITSTATUS(estado);
            plazo = ahora_us() + 1000; /* dos muestras del mismo milisegundo se llamarían igual */
        }
    }
    return true;
}

static struct consumo medir(int proc, struct proceso *raiz, const struct comando *comando,
                            const struct informe *informe, bool pss)
{
    if (comando->estado != SIGUE)
        return consumo_final(&comando->recursos, pss);
    /* Un hijo que termina a media lectura no cuenta ni en sí mismo ni en su padre: se repite. */
    struct consumo consumo = consumo_leer(proc, raiz, pss);
    if (consumo.minflt < informe->anterior.consumo.minflt)
        consumo = consumo_leer(proc, raiz, pss);
    consumo.terminado &= !comando->hijo.pid; /* la última palabra sobre un comando es de wait4 */
    return consumo;
}

int main(int argc, char **argv)
{
    cifra intervalo = 1000, muestras = 0, pid = 0;
    const char *registro = NULL, *ruta = NULL;
    bool pss = false;
    char **orden = leer_opciones(argc, argv, AYUDA,
                                 OPCIONES(NUMERO("intervalo", &intervalo, 1, UN_DIA),
                                          NUMERO("muestras", &muestras, 1, INT_MAX),
                                          NUMERO("pid", &pid, 1, MAX_PID), BANDERA("pss", &pss),
                                          TEXTO("salida", &registro), TEXTO("proc", &ruta)));
    struct informe informe = {.con_proceso = pid || *orden};
    if (*orden && (pid || ruta))
        fallar("un comando no se puede combinar con --pid ni con --proc");
    if (pss && !informe.con_proceso)
        fallar("--pss necesita --pid o un comando");
    muestras = muestras ? muestras : informe.con_proceso ? LLONG_MAX : 5;

    int proc = proc_abrir(ruta ? ruta : "/proc");
    struct proceso raiz = pid ? proceso_abrir(proc, (int)pid) : proceso_ausente(0, ESRCH);
    if (pid && (!raiz.estado || raiz.del_kernel || proceso_es_zombi(&raiz)))
        fallar("PID %lld: %s", pid, causa_texto(proceso_explicar(&raiz, causa_de(raiz.padre))));
    int salida = registro ? abrir_registro(registro) : STDOUT_FILENO;

    sigemptyset(&senales);
    sigaddset(&senales, SIGINT);
    sigaddset(&senales, SIGTERM);
    sigaddset(&senales, SIGCHLD);
    sigprocmask(SIG_BLOCK, &senales, NULL);
    struct comando comando = {.estado = SIGUE};
    if (*orden) {
        comando.hijo = lanzar(orden);
        raiz = proceso_abrir(proc, comando.hijo.pid);
    }
    if (dup2(salida, STDOUT_FILENO) == -1)
        fallar_llamada("no se pudo escribir la salida");
    if (!ruta)
        informe.cgroup = cgroup_buscar("/sys/fs/cgroup", informe.con_proceso ? raiz.dir : proc,
                                       informe.con_proceso ? "cgroup" : "self/cgroup");

    printf("página: %zu; intervalo: %lld ms\n", bytes_por_pagina(), intervalo);
    puts(
        "Las cinco primeras líneas son de toda la máquina; en un contenedor, del anfitrión.\n"
        "Linux no cuenta los aciertos de la caché: lo más parecido son las relecturas y los fallos "
        "mayores.");
    cifra origen = ahora_us(), periodo = intervalo * 1000;
    for (struct muestra muestra = {0};; muestra.us = ahora_us() - origen) {
        muestra.sistema = sistema_leer(proc);
        if (informe.con_proceso)
            muestra.consumo = medir(proc, &raiz, &comando, &informe, pss);
        informe_muestra(&informe, &muestra);
        if (*orden && informe.muestras == 1)
            ceder_turno(comando.hijo);
        /* El plazo se cuenta desde el origen, no desde ahora: los retrasos no se acumulan. */
        cifra plazo = origen + ((ahora_us() - origen) / periodo + 1) * periodo;
        if (informe.muestras == muestras || muestra.consumo.terminado || !esperar(plazo, &comando))
            break;
    }

    /* Sin más muestras que tomar, falta el estado del comando. Otro Ctrl-C deja de esperarlo. */
    while (*orden && comando.estado == SIGUE && esperar(ahora_us() + periodo, &comando))
        continue;
    if (comando.estado != SIGUE)
        informe.pico_registrado = comando.recursos.ru_maxrss;
    informe_resumen(&informe);
    fin();
    return !*orden ? EXIT_SUCCESS : comando.estado == SIGUE ? 128 + SIGINT : comando.estado;
}
