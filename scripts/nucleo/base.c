#include "base.h"
#include "texto.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *raiz = ".";

static char *ultima_queja;

static void *con_memoria(void *bloque)
{
    if (bloque)
        return bloque;
    fprintf(stderr, "%s: memoria insuficiente\n", program_invocation_short_name);
    exit(ESTADO_ILEGIBLE);
}

__attribute__((format(printf, 1, 0))) static char *vcomponer(const char *formato,
                                                             va_list argumentos)
{
    char *texto;
    return con_memoria(vasprintf(&texto, formato, argumentos) == -1 ? NULL : texto);
}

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

void *pedir(size_t n, size_t bytes)
{
    return con_memoria(calloc(n ? n : 1, bytes));
}

char *copiar(const char *texto)
{
    return con_memoria(strdup(texto));
}

char *componer(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    char *texto = vcomponer(formato, argumentos);
    va_end(argumentos);
    return texto;
}

/* La capacidad no se guarda: es siempre la potencia de dos siguiente. */
void *crecer(void *vector, size_t n, size_t bytes)
{
    if (n & (n - 1))
        return vector;
    return con_memoria(reallocarray(vector, n ? 2 * n : 1, bytes));
}
