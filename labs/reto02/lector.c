/*
 * lector PID...: escribe una línea por proceso, con lo que dice /proc/PID/smaps_rollup.
 *
 *     PID 4217: RSS=30720 KiB; PSS=20480 KiB; USS=10240 KiB; Swap=0 KiB
 *     PID 4218: RSS=NA; PSS=NA; USS=NA; Swap=NA; causa="por qué no se pudo leer"
 */
#define _GNU_SOURCE 1

#include <err.h>
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Escribe la línea de un proceso, y devuelve si se pudo leer. */
static bool informar(long pid)
{
    /* Esta función es la que falta. Por ahora, miente. */
    printf("PID %ld: RSS=0 KiB; PSS=0 KiB; USS=0 KiB; Swap=0 KiB\n", pid);
    return true;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        errx(1, "indica al menos un PID");
    bool todos = true;
    for (int i = 1; i < argc; i++) {
        char *resto;
        long pid = strtol(argv[i], &resto, 10);
        if (*resto || pid < 1 || pid > INT_MAX)
            errx(1, "«%s» no es un PID", argv[i]);
        todos &= informar(pid);
    }
    if (fflush(stdout) == EOF || ferror(stdout))
        errx(1, "no se pudo escribir la salida");
    return todos ? 0 : 1;
}
