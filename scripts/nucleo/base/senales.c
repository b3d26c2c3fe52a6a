#include "senales.h"
#include "avisos.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static sigset_t de_fin;
static char *despedida;

static void terminar(int senal)
{
    if (senal == SIGINT)
        (void)!write(STDERR_FILENO, despedida, strlen(despedida));
    _exit(128 + senal);
}

static void seguir(int senal)
{
    (void)senal;
}

void senales_iniciar(void)
{
    static const int SENALES[] = {SIGINT, SIGTERM, SIGHUP};
    despedida = componer("%s: interrumpido\n", program_invocation_short_name);
    sigemptyset(&de_fin);
    for (size_t i = 0; i < CUANTOS(SENALES); i++) {
        struct sigaction heredada;
        if (sigaction(SENALES[i], NULL, &heredada) == -1 || heredada.sa_handler == SIG_IGN)
            continue;
        sigaction(SENALES[i], &(struct sigaction){.sa_handler = terminar}, NULL);
        sigaddset(&de_fin, SENALES[i]);
    }
    /* Una escritura imposible debe dar su error. Con SIG_IGN, los hijos lo heredarían. */
    signal(SIGPIPE, seguir);
    signal(SIGXFSZ, seguir);
    signal(SIGCHLD, SIG_DFL);
}

sigset_t senales_de_fin(void)
{
    return de_fin;
}

sigset_t aplazar_senales(void)
{
    sigset_t antes;
    sigprocmask(SIG_BLOCK, &de_fin, &antes);
    return antes;
}

void atender_senales(sigset_t antes)
{
    sigprocmask(SIG_SETMASK, &antes, NULL);
}
