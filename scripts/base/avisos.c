#include "avisos.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char *ultima_queja;

void guardar_queja(const char *formato, ...)
{
    char *anterior = ultima_queja;
    va_list argumentos;
    va_start(argumentos, formato);
    if (vasprintf(&ultima_queja, formato, argumentos) == -1)
        fallar("memoria insuficiente");
    va_end(argumentos);
    free(anterior);
}

const char *queja(void)
{
    return ultima_queja ? ultima_queja : "";
}

void borrar_progreso(void)
{
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

void progreso(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    borrar_progreso();
    if (isatty(STDERR_FILENO))
        vfprintf(stderr, formato, argumentos);
    va_end(argumentos);
}

void entregar_salida(void)
{
    if (fflush(stdout) == EOF || ferror(stdout))
        fallar("no se pudo escribir la salida (¿disco lleno o tubería cerrada?)");
}
