/* Cada bloque sale de malloc, con sus dos enlaces delante: así ASan y Valgrind ven sus límites. */
#include "arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct arena general, *actual = &general;

struct arena *arena_usar(struct arena *arena)
{
    struct arena *anterior = actual;
    actual = arena ? arena : &general;
    return anterior;
}

void arena_vaciar(struct arena *arena)
{
    for (struct arena *bloque = arena->siguiente; bloque && bloque != arena;) {
        struct arena *siguiente = bloque->siguiente;
        free(bloque);
        bloque = siguiente;
    }
    *arena = (struct arena){0};
}

void *agrandar(void *bloque, size_t n, size_t bytes)
{
    struct arena *enlaces = bloque ? (struct arena *)bloque - 1 : NULL;
    bool cabe = !bytes || n < SIZE_MAX / 2 / bytes;
    enlaces = cabe ? realloc(enlaces, sizeof *enlaces + n * bytes) : NULL;
    if (!enlaces)
        fallar("memoria insuficiente");
    if (!bloque)
        *enlaces = (struct arena){actual, actual->siguiente ? actual->siguiente : actual};
    enlaces->anterior->siguiente = enlaces;
    enlaces->siguiente->anterior = enlaces;
    return enlaces + 1;
}

void *pedir(size_t n, size_t bytes)
{
    return memset(agrandar(NULL, n, bytes), 0, n * bytes);
}

/* La capacidad no se guarda: es siempre la potencia de dos siguiente. */
void *crecer(void *vector, size_t n, size_t bytes)
{
    return n & (n - 1) ? vector : agrandar(vector, n ? 2 * n : 1, bytes);
}

char *copiar(const char *texto)
{
    size_t bytes = strlen(texto) + 1;
    return memcpy(agrandar(NULL, bytes, 1), texto, bytes);
}

char *vcomponer(const char *formato, va_list argumentos)
{
    char *suelto;
    if (vasprintf(&suelto, formato, argumentos) == -1)
        fallar("memoria insuficiente");
    char *texto = copiar(suelto);
    free(suelto);
    return texto;
}

char *componer(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    char *texto = vcomponer(formato, argumentos);
    va_end(argumentos);
    return texto;
}

char *componer_provisional(const char *formato, ...)
{
    static struct arena provisional;
    arena_vaciar(&provisional);
    struct arena *anterior = arena_usar(&provisional);
    va_list argumentos;
    va_start(argumentos, formato);
    char *texto = vcomponer(formato, argumentos);
    va_end(argumentos);
    arena_usar(anterior);
    return texto;
}
