/* Los topes que el kernel le impone al programa, por si el juez no llega a tiempo. */
#include "interno.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

/* «recurso» debe caber en el enum sin signo de glibc y en el int de musl. */
static void limitar(unsigned char recurso, cifra tope)
{
    struct rlimit limite;
    if (getrlimit(recurso, &limite) == 0 && limite.rlim_cur > (rlim_t)tope)
        setrlimit(recurso, &(struct rlimit){(rlim_t)tope, (rlim_t)tope});
}

/* Un archivo que heredara del juez contaría como suyo. */
static void no_heredar_archivos(void)
{
    DIR *abiertos = opendir("/proc/self/fd");
    if (!abiertos)
        return;
    for (struct dirent *entrada; (entrada = readdir(abiertos));) {
        int fd = (int)strtol(entrada->d_name, NULL, 10);
        if (fd > STDERR_FILENO)
            fcntl(fd, F_SETFD, FD_CLOEXEC);
    }
    closedir(abiertos);
}

void poner_topes(void)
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
    no_heredar_archivos();
}
