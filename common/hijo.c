#include "hijo.h"
#include "salida.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct hijo hijo_crear(void)
{
    int extremos[2];
    pid_t padre = getpid();
    volcar();                 /* lo pendiente saldría dos veces */
    signal(SIGCHLD, SIG_DFL); /* si se hereda ignorada, no hay a quién esperar */
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, extremos) == -1)
        fallar_llamada("socketpair");
    pid_t pid = fork();
    if (pid == -1)
        fallar_llamada("fork");
    /* El padre pudo morir justo antes de pedir la señal. */
    if (pid == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) == -1 || getppid() != padre))
        _exit(EXIT_FAILURE);
    int del_hijo = extremos[0], del_padre = extremos[1];
    if (pid == 0) {
        close(del_padre);
        return (struct hijo){pid, del_hijo};
    }
    close(del_hijo);
    return (struct hijo){pid, del_padre};
}

void ceder_turno(struct hijo hijo)
{
    if (write(hijo.canal, "", 1) != 1)
        fallar("un proceso del experimento terminó antes de tiempo");
}

void esperar_turno(struct hijo hijo)
{
    if (read(hijo.canal, &(char){0}, 1) != 1)
        fallar("un proceso del experimento terminó antes de tiempo");
}

void hijo_esperar_fin(struct hijo hijo)
{
    ceder_turno(hijo);
    _exit(read(hijo.canal, &(char){0}, 1) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

void hijo_despedir(struct hijo hijo)
{
    int estado;
    shutdown(hijo.canal, SHUT_WR);
    if (waitpid(hijo.pid, &estado, 0) == -1 || estado != 0)
        fallar("un proceso del experimento no terminó bien");
    close(hijo.canal);
}
