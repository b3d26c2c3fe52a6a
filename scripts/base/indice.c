#include "indice.h"
#include "arena.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

struct entrada {
    const char *texto;
    size_t numero;
    char copia[];
};

static int por_texto(const void *una, const void *otra)
{
    return strcmp(((const struct entrada *)una)->texto, ((const struct entrada *)otra)->texto);
}

size_t indice_buscar(const struct indice *indice, const char *texto)
{
    struct entrada **hallada = tfind(&(struct entrada){.texto = texto}, &indice->arbol, por_texto);
    return hallada ? (*hallada)->numero : NINGUNO;
}

size_t indice_anotar(struct indice *indice, const char *texto)
{
    size_t numero = indice_buscar(indice, texto), bytes = strlen(texto) + 1;
    if (numero != NINGUNO)
        return numero;
    struct entrada *nueva = pedir(1, sizeof *nueva + bytes);
    nueva->texto = memcpy(nueva->copia, texto, bytes);
    nueva->numero = indice->n;
    if (!tsearch(nueva, &indice->arbol, por_texto))
        fallar("memoria insuficiente");
    return indice->n++;
}

void indice_liberar(struct indice *indice)
{
    tdestroy(indice->arbol, soltar);
    *indice = (struct indice){0};
}
