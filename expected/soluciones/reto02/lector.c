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

enum { RSS, PSS, LIMPIA, SUCIA, SWAP, CAMPOS };

/* Con los dos puntos, «Pss:» no se confunde con «Pss_Anon:». */
static const char *const CLAVES[CAMPOS] = {
    "Rss:", "Pss:", "Private_Clean:", "Private_Dirty:", "Swap:"};

/* Devuelve por qué no se pudo leer, o NULL. */
static const char *leer(long pid, long kib[CAMPOS])
{
    char ruta[64], fila[256];
    snprintf(ruta, sizeof ruta, "/proc/%ld/smaps_rollup", pid);
    FILE *archivo = fopen(ruta, "r");
    if (!archivo)
        return strerror(errno);
    int hallados = 0;
    while (fgets(fila, sizeof fila, archivo))
        for (int i = 0; i < CAMPOS; i++)
            if (strncmp(fila, CLAVES[i], strlen(CLAVES[i])) == 0) {
                kib[i] = strtol(fila + strlen(CLAVES[i]), NULL, 10);
                hallados++;
            }
    /* Según el kernel, con un zombi falla la apertura o falla la lectura. */
    int error = ferror(archivo) ? errno : 0;
    fclose(archivo);
    if (error)
        return strerror(error);
    return hallados == CAMPOS ? NULL : "faltan campos";
}

/* Escribe la línea de un proceso, y devuelve si se pudo leer. */
static bool informar(long pid)
{
    long kib[CAMPOS] = {0};
    const char *causa = leer(pid, kib);
    if (causa)
        printf("PID %ld: RSS=NA; PSS=NA; USS=NA; Swap=NA; causa=\"%s\"\n", pid, causa);
    else
        printf("PID %ld: RSS=%ld KiB; PSS=%ld KiB; USS=%ld KiB; Swap=%ld KiB\n", pid, kib[RSS],
               kib[PSS], kib[LIMPIA] + kib[SUCIA], kib[SWAP]);
    return !causa;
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
