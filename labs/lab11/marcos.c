#define _GNU_SOURCE 1 /* strcasestr */

#include "marcos.h"
#include "fallar.h"
#include "vector.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

char *marco_copiar(const char *texto, size_t bytes)
{
    char *copia = strndup(texto, bytes);
    if (!copia)
        fallar_llamada("strndup");
    return copia;
}

/* «0x4005A7: main (a.c:3)» pierde su dirección. Lo que no la lleva es un resto que Massif agrupó.
 */
const char *marco_nombrar(const char *etiqueta)
{
    const char *dos_puntos = strncasecmp(etiqueta, "0x", 2) == 0 ? strstr(etiqueta, ": ") : NULL;
    if (dos_puntos)
        return dos_puntos + 2;
    return strcasestr(etiqueta, "threshold") ? MARCO_BAJO_UMBRAL : etiqueta;
}

const char *marco_lugar(const char *marco)
{
    const char *lugar = strstr(marco, " (in "), *linea = strrchr(marco, ':');
    if (!lugar && linea && isdigit((unsigned char)linea[1]))
        for (const char *p = marco; (p = strstr(p, " (")) && p < linea; p++)
            lugar = p;
    return lugar ? lugar : marco + strlen(marco);
}

/* Cuánto mide el marco sin su lugar. Si no tiene nombre, el lugar es lo único útil. */
static size_t largo_de_funcion(const char *marco)
{
    return strncmp(marco, "???", 3) == 0 ? strlen(marco) : (size_t)(marco_lugar(marco) - marco);
}

void reparto_apuntar(struct reparto *reparto, const char *marco, cifra bytes)
{
    reparto->partes = vector_crecer(reparto->partes, reparto->n, sizeof *reparto->partes);
    reparto->partes[reparto->n++] =
        (struct parte){marco_copiar(marco, largo_de_funcion(marco)), bytes};
}

static int por_funcion(const void *a, const void *b)
{
    return strcmp(((const struct parte *)a)->funcion, ((const struct parte *)b)->funcion);
}

static int por_bytes(const void *a, const void *b)
{
    cifra de_a = ((const struct parte *)a)->bytes, de_b = ((const struct parte *)b)->bytes;
    if (de_a == de_b)
        return por_funcion(a, b);
    return de_a < de_b ? 1 : -1;
}

void reparto_agrupar(struct reparto *reparto)
{
    struct parte *partes = reparto->partes;
    if (!partes)
        return;
    qsort(partes, reparto->n, sizeof *partes, por_funcion);
    size_t ultima = 0;
    for (size_t i = 1; i < reparto->n; i++) {
        if (por_funcion(&partes[ultima], &partes[i]) != 0) {
            partes[++ultima] = partes[i];
            continue;
        }
        partes[ultima].bytes = sumar(partes[ultima].bytes, partes[i].bytes);
        free(partes[i].funcion);
    }
    reparto->n = ultima + 1;
    qsort(partes, reparto->n, sizeof *partes, por_bytes);
}

cifra reparto_de(const struct reparto *reparto, const char *funcion)
{
    for (size_t i = 0; i < reparto->n; i++)
        if (strcmp(reparto->partes[i].funcion, funcion) == 0)
            return reparto->partes[i].bytes;
    return 0;
}

void reparto_liberar(struct reparto *reparto)
{
    for (size_t i = 0; i < reparto->n; i++)
        free(reparto->partes[i].funcion);
    free(reparto->partes);
}
