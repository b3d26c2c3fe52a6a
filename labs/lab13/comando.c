#include "comando.h"
#include "fallar.h"
#include "reloj.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static sigset_t senales; /* bloqueadas: se atienden al esperar, nunca a media muestra */

cifra ahora_us(void)
{
    return reloj_ns(CLOCK_MONOTONIC) / 1000;
}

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

struct comando comando_preparar(char **orden)
{
    sigemptyset(&senales);
    sigaddset(&senales, SIGINT);
    sigaddset(&senales, SIGTERM);
    sigaddset(&senales, SIGCHLD);
    sigprocmask(SIG_BLOCK, &senales, NULL);
    return (struct comando){.hijo = *orden ? lanzar(orden) : (struct hijo){0}, .estado = SIGUE};
}

bool comando_esperar(struct comando *comando, cifra plazo_us)
{
    for (cifra falta; (falta = plazo_us - ahora_us()) > 0;) {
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
            plazo_us =
                ahora_us() + 1000; /* dos muestras del mismo milisegundo se llamarían igual */
        }
    }
    return true;
}

int comando_concluir(struct comando *comando)
{
    if (!comando->hijo.pid)
        return EXIT_SUCCESS;
    while (comando->estado == SIGUE)
        if (!comando_esperar(comando, ahora_us() + 1000000))
            break;
    return comando->estado == SIGUE ? 128 + SIGINT : comando->estado;
}
