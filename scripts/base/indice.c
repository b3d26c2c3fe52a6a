/*
 * Un árbol binario donde el camino de cada texto lo dan los bits de su huella. Así sale equilibrado
 * sin rotaciones. No es tsearch, porque sus nodos quedarían fuera de la arena.
 */
#include "indice.h"
#include "texto.h"

/* Multiplicar por ella hace que los primeros bits del camino dependan de todo el texto. */
static const uint64_t MEZCLA = 0x9E3779B97F4A7C15;

struct nodo_del_indice {
    struct nodo_del_indice *hijo[2];
    size_t numero;
    char texto[];
};

uint64_t ampliar_huella_con(uint64_t huella, const char *bytes, size_t n)
{
    for (size_t i = 0; i < n; i++)
        huella = (huella ^ (unsigned char)bytes[i]) * 0x100000001B3;
    return huella;
}

/* El enlace que lleva a ese texto, o el enlace vacío donde le tocaría estar. */
static struct nodo_del_indice **enlace_de(struct nodo_del_indice **enlace, const char *texto)
{
    uint64_t camino = ampliar_huella_con(1, texto, strlen(texto)) * MEZCLA;
    for (; *enlace && !igual((*enlace)->texto, texto); camino <<= 1)
        enlace = &(*enlace)->hijo[camino >> 63];
    return enlace;
}

size_t indice_buscar(const struct indice *indice, const char *texto)
{
    struct nodo_del_indice *raiz = indice->raiz, *nodo = *enlace_de(&raiz, texto);
    return nodo ? nodo->numero : NINGUNO;
}

size_t indice_anotar(struct indice *indice, const char *texto)
{
    struct nodo_del_indice **enlace = enlace_de(&indice->raiz, texto);
    if (!*enlace) {
        size_t bytes = strlen(texto) + 1;
        *enlace = pedir(1, sizeof **enlace + bytes);
        memcpy((*enlace)->texto, texto, bytes);
        (*enlace)->numero = indice->n++;
    }
    return (*enlace)->numero;
}

bool es_nuevo(struct indice *indice, const char *texto)
{
    size_t antes = indice->n;
    return indice_anotar(indice, texto) == antes;
}
