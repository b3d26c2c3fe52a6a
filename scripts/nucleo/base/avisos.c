#include "avisos.h"
#include "texto.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char *ultima_queja;

/* Un nombre de archivo puede traer secuencias de control: no deben llegar al terminal. */
static void decir(char *mensaje)
{
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, sin_controles(mensaje));
    free(mensaje);
}

void avisar(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    decir(vcomponer(formato, argumentos));
    va_end(argumentos);
}

void fallar(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    decir(vcomponer(formato, argumentos));
    va_end(argumentos);
    exit(ESTADO_ILEGIBLE);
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

void guardar_queja(char *texto)
{
    free(ultima_queja);
    ultima_queja = texto;
}

const char *queja(void)
{
    return ultima_queja ? ultima_queja : "";
}

void volcar(void)
{
    if (fflush(stdout) == EOF || ferror(stdout))
        fallar("no se pudo escribir la salida (¿disco lleno o tubería cerrada?)");
}
