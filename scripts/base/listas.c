#include "listas.h"

#include <string.h>

size_t largo_de(const char *const *lista)
{
    size_t n = 0;
    while (lista && lista[n])
        n++;
    return n;
}

char **palabras_de(const char *texto)
{
    char **palabras = NULL, *resto = NULL;
    size_t n = 0;
    for (char *una = strtok_r(copiar(texto), " ", &resto); una; una = strtok_r(NULL, " ", &resto))
        AGREGAR(palabras, n, copiar(una));
    AGREGAR(palabras, n, NULL);
    return palabras;
}

const char **unir_listas(const char *const *una, const char *const *otra)
{
    size_t n = largo_de(una), m = largo_de(otra);
    const char **unidas = pedir(n + m + 1, sizeof *unidas);
    for (size_t i = 0; i < n + m; i++)
        unidas[i] = i < n ? una[i] : otra[i - n];
    return unidas;
}
