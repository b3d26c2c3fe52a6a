/*
 * Una carga con un pico que se puede calcular a mano: un índice y una caché que duran todo el
 * programa, y tres lotes de bloques temporales. Massif debe decir cuánto, cuándo y de quién.
 */
#include "opciones.h"
#include "salida.h"

#include <stdio.h>
#include <stdlib.h>

static const char AYUDA[] =
    "Uso: carga_massif [--bloques N]\n"
    "Procesa tres lotes de N bloques (16). Para ver su memoria: scripts/massif.sh\n";

enum { INDICE = 256 * KIB, CACHE = 128 * KIB, BLOQUE = 32 * KIB, BLOQUES = 16, LOTES = 3 };
enum { EN_INDICE = 3, EN_CACHE = 5, EN_BLOQUE = 7, SIN_MEMORIA = -1 };
enum { MIN_BLOQUES = 9, MAX_BLOQUES = 64 }; /* con menos, el lote no sería el mayor dueño */

static char *rellenar(char *bloque, size_t bytes, char valor)
{
    if (!bloque)
        return NULL;
    for (size_t i = 0; i < bytes; i += KIB)
        bloque[i] = valor;
    bloque[bytes - 1] = valor;
    return bloque;
}

/* Cada una llama a malloc por sí misma: Massif atribuye un bloque a quien lo pidió. */
static char *cargar_indice(void)
{
    return rellenar(malloc(INDICE), INDICE, EN_INDICE);
}

static char *crear_cache(void)
{
    return rellenar(malloc(CACHE), CACHE, EN_CACHE);
}

static int procesar_lote(const char *indice, const char *cache, cifra cuantos)
{
    char *bloques[MAX_BLOQUES];
    int n = 0, suma = indice[0] + cache[CACHE - 1];
    for (; n < cuantos; n++) {
        bloques[n] = rellenar(malloc(BLOQUE), BLOQUE, EN_BLOQUE);
        if (!bloques[n])
            break;
        suma += bloques[n][0] + bloques[n][BLOQUE - 1];
    }
    for (int i = 0; i < n; i++)
        free(bloques[i]);
    return n == cuantos ? suma : SIN_MEMORIA;
}

int main(int argc, char **argv)
{
    cifra bloques = BLOQUES;
    nada_mas(leer_opciones(argc, argv, AYUDA,
                           OPCIONES(NUMERO("bloques", &bloques, MIN_BLOQUES, MAX_BLOQUES))));

    char *indice = cargar_indice();
    char *cache = crear_cache();
    int suma = indice && cache ? 0 : SIN_MEMORIA;
    for (int lote = 0; lote < LOTES && suma != SIN_MEMORIA; lote++) {
        int parcial = procesar_lote(indice, cache, bloques);
        suma = parcial == SIN_MEMORIA ? SIN_MEMORIA : suma + parcial;
    }
    free(cache);
    free(indice);

    if (suma == SIN_MEMORIA)
        fallar("malloc: memoria insuficiente");
    if (suma != LOTES * (EN_INDICE + EN_CACHE + bloques * 2 * EN_BLOQUE))
        fallar("la suma, %d, no corresponde a lo que se escribió", suma);
    printf("Tres lotes completados; suma=%d\n", suma);
    printf("bloques: %lld\n", bloques);
    return fin();
}
