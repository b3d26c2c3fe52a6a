#define _GNU_SOURCE 1 /* program_invocation_short_name */

#include "fallar.h"
#include "cifra.h"
#include "escapar.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void escribir(int causa, const char *formato, va_list argumentos)
{
    char mensaje[4096];
    vsnprintf(mensaje, sizeof mensaje, formato, argumentos);
    fflush(stdout);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    escapar(stderr, mensaje, "");
    /* El texto de la libc, en inglés, es el que sirve para buscar ayuda. */
    if (causa)
        fprintf(stderr, ": %s (%s)", causa_texto(causa), strerror(causa));
    fputc('\n', stderr);
}

void avisar(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    escribir(0, formato, argumentos);
    va_end(argumentos);
}

void fallar(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    escribir(0, formato, argumentos);
    va_end(argumentos);
    exit(EXIT_FAILURE);
}

void fallar_llamada(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    escribir(errno, formato, argumentos);
    va_end(argumentos);
    exit(EXIT_FAILURE);
}
