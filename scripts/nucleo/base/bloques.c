#include "bloques.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *con_memoria(void *bloque)
{
    if (bloque)
        return bloque;
    fprintf(stderr, "%s: memoria insuficiente\n", program_invocation_short_name);
    exit(ESTADO_ILEGIBLE);
}

char *vcomponer(const char *formato, va_list argumentos)
{
    char *texto;
    return con_memoria(vasprintf(&texto, formato, argumentos) == -1 ? NULL : texto);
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

size_t contar(const char *const *lista)
{
    size_t n = 0;
    while (lista && lista[n])
        n++;
    return n;
}

char **palabras_de(const char *texto)
{
    char **palabras = NULL;
    size_t n = 0;
    for (texto += strspn(texto, " "); *texto; texto += strspn(texto, " ")) {
        size_t bytes = strcspn(texto, " ");
        AGREGAR(palabras, n, componer("%.*s", (int)bytes, texto));
        texto += bytes;
    }
    AGREGAR(palabras, n, NULL);
    return palabras;
}

void lista_liberar(char **lista)
{
    for (char **texto = lista; *texto; texto++)
        free(*texto);
    free(lista);
}

const char **unir_listas(const char *const *una, const char *const *otra)
{
    const char **unidas = pedir(contar(una) + contar(otra) + 1, sizeof *unidas);
    memcpy(unidas, una, contar(una) * sizeof *unidas);
    memcpy(unidas + contar(una), otra, contar(otra) * sizeof *unidas);
    return unidas;
}
