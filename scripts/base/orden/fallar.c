/* Los errores de una orden van a stderr, con el nombre de su script. */
#include "base/avisos.h"
#include "base/texto.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* Un nombre de archivo puede traer secuencias de control: no deben llegar al terminal. */
static void decir(int error, const char *formato, va_list argumentos)
{
    char *mensaje;
    if (vasprintf(&mensaje, formato, argumentos) == -1)
        mensaje = NULL;
    fflush(stdout);
    fprintf(stderr, "%s: %s%s%s%s\n", program_invocation_short_name,
            mensaje ? imprimible(mensaje) : "memoria insuficiente", error ? " (" : "",
            error ? strerror(error) : "", error ? ")" : "");
    free(mensaje);
}

void avisar(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    decir(0, formato, argumentos);
    va_end(argumentos);
}

void fallar(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    decir(0, formato, argumentos);
    va_end(argumentos);
    exit(ESTADO_ILEGIBLE);
}

void fallar_llamada(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    decir(errno, formato, argumentos);
    va_end(argumentos);
    exit(ESTADO_ILEGIBLE);
}
