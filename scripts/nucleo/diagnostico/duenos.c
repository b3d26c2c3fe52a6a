#include "duenos.h"
#include "base/arena.h"
#include "base/texto.h"

#include <stdlib.h>
#include <sys/param.h>

/*
 * Lo que una biblioteca pide para entregarlo, como strdup o new, está a un marco de quien la llama.
 * Lo que pide para sí misma queda más adentro.
 */
static struct dueno dueno_de(const struct proceso *proceso, const struct pila *pila)
{
    struct camino camino = pila->camino;
    size_t primero = primero_propio(camino), de_biblioteca = 0;
    for (size_t i = 0; i < primero; i++)
        de_biblioteca += strstr(camino.marcos[i].lugar, ".so") != NULL;
    bool propio = primero < camino.n;
    return (struct dueno){.proceso = proceso,
                          .clase = pila->clase,
                          .camino = camino_visible(camino),
                          .propio = propio,
                          .por = propio && primero > 0 ? camino.marcos[primero - 1].funcion : "",
                          .por_biblioteca = primero > 0,
                          .interno = de_biblioteca > 1,
                          .nace = pila->nace};
}

bool es_de_la_libc(const struct dueno *dueno)
{
    return igual(dueno->por, "pthread_create") || igual(dueno->por, "setlocale") ||
           igual(dueno->por, "dlopen");
}

static void sumar_pila(struct dueno *dueno, const struct pila *pila)
{
    dueno->al_final += pila->al_final;
    dueno->bloques += pila->bloques;
    dueno->en_el_pico += pila->en_el_pico;
    dueno->peso = MAX(dueno->peso, pila->peso);
    dueno->nace = MIN(dueno->nace, pila->nace);
    dueno->pilas = crecer((void *)dueno->pilas, dueno->n_pilas, sizeof(const struct pila *));
    dueno->pilas[dueno->n_pilas++] = pila;
}

/* En un empate manda el orden del registro, para que la respuesta sea siempre la misma. */
static int de_mayor_a_menor(const void *uno, const void *otro)
{
    const struct dueno *a = uno, *b = otro;
    if (a->en_el_pico != b->en_el_pico)
        return a->en_el_pico > b->en_el_pico ? -1 : 1;
    return a->pilas[0] < b->pilas[0] ? -1 : 1;
}

struct duenos duenos_de(const struct proceso *proceso)
{
    struct duenos duenos = {pedir(0, 1), 0};
    struct indice caminos = {0};
    for (const struct pila *p = proceso->pilas; p < proceso->pilas + proceso->n_pilas; p++) {
        struct dueno nuevo = dueno_de(proceso, p);
        size_t i = indice_anotar(&caminos, componer("%u %d %s %s", nuevo.clase, nuevo.interno,
                                                    nuevo.por, camino_en_texto(nuevo.camino)));
        if (i >= duenos.n)
            AGREGAR(duenos.de, duenos.n, nuevo);
        sumar_pila(&duenos.de[i], p);
    }
    if (duenos.n)
        qsort(duenos.de, duenos.n, sizeof *duenos.de, de_mayor_a_menor);
    return duenos;
}

/* Entre dos puntos se toma la recta: una escalera haría desiguales los pasos de una fuga. */
static entero pila_tenia(const struct pila *pila, entero reloj)
{
    if (reloj < pila->nace)
        return 0;
    size_t punto = (size_t)((reloj - pila->nace) / pila->paso);
    if (punto >= pila->serie.n)
        return pila->al_final;
    double parte = (double)((reloj - pila->nace) % pila->paso) / (double)pila->paso;
    entero antes = pila->serie.de[punto], despues = valor_en(pila->serie, punto + 1);
    return antes + (entero)(parte * (double)(despues - antes));
}

entero dueno_tenia(const struct dueno *dueno, entero reloj)
{
    entero suma = 0;
    for (size_t i = 0; i < dueno->n_pilas; i++)
        suma += pila_tenia(dueno->pilas[i], reloj);
    return suma;
}
