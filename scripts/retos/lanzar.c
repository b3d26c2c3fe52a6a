#include "lanzar.h"
#include "carpeta.h"
#include "cifra.h"
#include "fallar.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

/* «recurso» debe caber en el enum sin signo de glibc y en el int de musl. */
static void limitar(unsigned char recurso, cifra tope)
{
    struct rlimit limite;
    if (getrlimit(recurso, &limite) == 0 && limite.rlim_cur > (rlim_t)tope)
        setrlimit(recurso, &(struct rlimit){(rlim_t)tope, (rlim_t)tope});
}

static void poner_topes(void)
{
    struct sysinfo maquina = {0};
    sysinfo(&maquina);
    limitar(RLIMIT_NPROC, maquina.procs + 1024); /* cuenta todos los hilos del usuario */
    limitar(RLIMIT_DATA, 4095LL * MIB);
    limitar(RLIMIT_FSIZE, 1024 * MIB);
    limitar(RLIMIT_CPU, 120);
    limitar(RLIMIT_CORE, 0);

    FILE *preferencia = fopen("/proc/self/oom_score_adj", "w"); /* si falta RAM, que caiga él */
    if (preferencia) {
        fputs("1000", preferencia);
        fclose(preferencia);
    }
}

/* Un archivo que heredara del juez contaría como suyo. */
static void no_heredar_archivos(void)
{
    DIR *abiertos = opendir("/proc/self/fd");
    if (!abiertos)
        return;
    for (struct dirent *entrada; (entrada = readdir(abiertos));) {
        int fd = (int)strtol(entrada->d_name, NULL, 10);
        if (fd >= TUBOS)
            fcntl(fd, F_SETFD, FD_CLOEXEC);
    }
    closedir(abiertos);
}

/* Solo vuelve si falla. */
static void convertirse_en(const char *const orden[], const int suyos[TUBOS])
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    poner_topes();
    for (int i = 0; i < TUBOS; i++)
        dup2(suyos[i], i);
    no_heredar_archivos();
    setenv("TMPDIR", carpeta_del_programa(), 1);
    if (chdir(carpeta_del_programa()) == 0)
        execvp(orden[0], (char *const *)orden);
}

pid_t lanzar(const char *const orden[], int tubos[TUBOS])
{
    int suyos[TUBOS], aviso[2];
    for (int i = 0; i < TUBOS; i++) {
        int extremos[2];
        if (pipe2(extremos, O_CLOEXEC) == -1)
            fallar_llamada("pipe");
        tubos[i] = extremos[i == ENTRADA];
        suyos[i] = extremos[i != ENTRADA];
        fcntl(tubos[i], F_SETFL, O_NONBLOCK);
    }
    if (pipe2(aviso, O_CLOEXEC) == -1)
        fallar_llamada("pipe");

    pid_t pid = fork();
    if (pid == -1)
        fallar_llamada("fork");
    if (pid == 0) {
        convertirse_en(orden, suyos);
        _exit(write(aviso[1], &errno, sizeof errno) == -1);
    }
    for (int i = 0; i < TUBOS; i++)
        close(suyos[i]);
    close(aviso[1]);

    int error = 0; /* un exec que sale bien cierra el aviso sin escribir en él */
    if (read(aviso[0], &error, sizeof error) > 0) {
        waitpid(pid, NULL, 0);
        pid = -1;
    }
    close(aviso[0]);
    errno = error;
    return pid;
}
