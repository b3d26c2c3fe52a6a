/*
 * Una línea crece si su suelo, lo menos que llega a tener, va subiendo por el camino hasta su
 * máximo. No crece la que repite un lote, que ya estuvo antes así de alta, ni la que llena un
 * anillo, que se queda plana mientras el programa sigue trabajando.
 */
#include "massif.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_ARBOLES = 6, MIN_SUBIDA = 16 * KIB, CUARTOS = 4 };

/* Lo que tenía una línea en un árbol. Los árboles se numeran seguidos, desde 0. */
struct punto {
    const struct dueno *dueno;
    size_t arbol;
    size_t trabajo; /* cuántos árboles, hasta ese, no son de un heap que baja */
};

static int por_dueno_y_arbol(const void *a, const void *b)
{
    const struct punto *uno = a, *otro = b;
    int orden = duenos_comparar(uno->dueno, otro->dueno);
    if (orden)
        return orden;
    return uno->arbol < otro->arbol ? -1 : 1;
}

static cifra suelo(const struct punto *puntos, size_t n, size_t cuarto)
{
    cifra menor = puntos[n * cuarto / CUARTOS].dueno->bytes;
    for (size_t i = n * cuarto / CUARTOS; i < n * (cuarto + 1) / CUARTOS; i++)
        if (puntos[i].dueno->bytes < menor)
            menor = puntos[i].dueno->bytes;
    return menor;
}

/* Lo que sube debe notarse junto a lo que oscila, que es su mayor caída. */
static bool sube_su_suelo(const struct punto *puntos, size_t n)
{
    cifra techo = 0, caida = 0;
    for (size_t i = 0; i < n; i++) {
        cifra bytes = puntos[i].dueno->bytes;
        if (bytes > techo)
            techo = bytes;
        if (techo - bytes > caida)
            caida = techo - bytes;
    }
    cifra primero = suelo(puntos, n, 0), segundo = suelo(puntos, n, 1);
    cifra tercero = suelo(puntos, n, 2), ultimo = suelo(puntos, n, 3);
    bool en_orden = primero < segundo && segundo <= tercero && tercero <= ultimo;
    return en_orden && ultimo - segundo > caida / 3;
}

/* Un vector que se duplica pasa plano tanto tiempo como el que lleva creciendo. */
static bool va_a_saltos(const struct punto *puntos, size_t n)
{
    size_t antes_del_salto = n - 3;
    return n / CUARTOS > 3 && puntos[antes_del_salto].dueno->bytes == suelo(puntos, n, CUARTOS - 1);
}

/* Los puntos son los de una sola línea; «fin» es el último árbol del perfil. */
static struct crecimiento examinar(const struct punto *puntos, size_t n, struct punto fin)
{
    size_t cima = 0;
    for (size_t i = 0; i < n; i++)
        if (puntos[i].dueno->bytes > puntos[cima].dueno->bytes)
            cima = i;
    size_t pie = cima; /* desde aquí está en todos los árboles */
    while (pie > 0 && puntos[pie - 1].arbol + 1 == puntos[pie].arbol)
        pie--;

    const struct dueno *dueno = puntos[cima].dueno;
    size_t subiendo = cima - pie + 1, despues = fin.trabajo - puntos[cima].trabajo;
    struct crecimiento visto = {
        .proposito = dueno->proposito, .hasta = dueno->bytes, .sin_parar = despues <= 2};
    for (size_t i = 0; i < pie; i++)
        if (puntos[i].dueno->bytes > dueno->bytes / 2)
            return visto;
    if (subiendo < MIN_ARBOLES || !sube_su_suelo(puntos + pie, subiendo))
        return visto;
    if (despues > (va_a_saltos(puntos + pie, subiendo) ? subiendo : subiendo / 4))
        return visto;

    visto.subida = dueno->bytes - suelo(puntos + pie, subiendo, 0);
    visto.al_final = puntos[n - 1].arbol == fin.arbol ? puntos[n - 1].dueno->bytes : 0;
    snprintf(visto.funcion, sizeof visto.funcion, "%s", dueno->funcion);
    snprintf(visto.lugar, sizeof visto.lugar, "%s", dueno->lugar);
    return visto;
}

/* Una tabla que tardó en cargarse sube mucho, pero para: lo que no para va antes. */
static bool es_peor(const struct crecimiento *uno, const struct crecimiento *otro)
{
    return uno->sin_parar != otro->sin_parar ? uno->sin_parar : uno->subida > otro->subida;
}

void crecimiento_anotar(struct crecimiento lista[CRECIMIENTOS], struct crecimiento nuevo)
{
    if (nuevo.subida < MIN_SUBIDA || strcmp(nuevo.funcion, MARCO_BAJO_UMBRAL) == 0 ||
        strcmp(nuevo.funcion, MARCO_CARGADOR) == 0)
        return;
    /* Un hijo de fork repite la curva de su padre: de cada línea queda el peor proceso. */
    size_t sitio = CRECIMIENTOS - 1;
    for (size_t i = 0; i < CRECIMIENTOS; i++)
        if (strcmp(lista[i].funcion, nuevo.funcion) == 0 &&
            strcmp(lista[i].lugar, nuevo.lugar) == 0)
            sitio = i;
    if (!es_peor(&nuevo, &lista[sitio]))
        return;
    for (; sitio > 0 && es_peor(&nuevo, &lista[sitio - 1]); sitio--)
        lista[sitio] = lista[sitio - 1];
    lista[sitio] = nuevo;
}

void crecimiento_buscar(const struct perfil *perfil, const struct registro *proceso,
                        struct crecimiento lista[CRECIMIENTOS])
{
    struct punto *puntos = NULL, fin = {0};
    size_t n = 0, arboles = 0;
    cifra anterior = 0;
    for (const struct instantanea *foto = perfil->curva; foto < perfil->curva + perfil->n; foto++) {
        if (!foto->detallada && foto->heap > 0)
            continue;
        fin.arbol = arboles++;
        fin.trabajo += foto->heap >= anterior;
        anterior = foto->heap;
        for (size_t i = 0; i < foto->duenos.n; i++) {
            puntos = vector_crecer(puntos, n, sizeof *puntos);
            puntos[n++] = (struct punto){&foto->duenos.de[i], fin.arbol, fin.trabajo};
        }
    }
    if (!puntos)
        return;
    qsort(puntos, n, sizeof *puntos, por_dueno_y_arbol);
    for (size_t desde = 0, hasta = 0; desde < n; desde = hasta) {
        while (hasta < n && duenos_comparar(puntos[desde].dueno, puntos[hasta].dueno) == 0)
            hasta++;
        struct crecimiento visto = examinar(puntos + desde, hasta - desde, fin);
        visto.proceso = proceso;
        crecimiento_anotar(lista, visto);
    }
    free(puntos);
}
