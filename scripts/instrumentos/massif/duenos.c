#include "duenos.h"
#include "base/texto.h"

#include <stdlib.h>
#include <sys/param.h>

static struct dueno dueno_de(struct camino pila)
{
    struct camino visible = camino_visible(pila);
    const struct marco *marco = visible.marcos;
    struct dueno dueno = {firma_de(marco->texto), marco->lugar,
                          marco->propio ? camino_en_texto(visible) : "",
                          .proposito = proposito_de(pila)};
    if (marco->interes == DEL_CARGADOR || empieza(marco->texto, "???")) {
        dueno.funcion = marco->interes == DEL_CARGADOR ? MARCO_CARGADOR : marco->texto;
        dueno.lugar = "";
    }
    return dueno;
}

void duenos_apuntar(struct duenos *caminos, struct indice *claves, struct camino pila,
                    size_t instantanea, cifra bytes)
{
    /* Casi todos se repiten en cada árbol: solo se guarda el que resulta ser nuevo. */
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    struct dueno visto = dueno_de(pila);
    const char *clave =
        componer("%s\n%s\n%s\n%u", visto.funcion, visto.lugar, visto.camino, visto.proposito);
    arena_usar(anterior);
    size_t i = indice_anotar(claves, clave);
    arena_vaciar(&de_paso);
    if (i >= caminos->n)
        AGREGAR(caminos->de, caminos->n, dueno_de(pila));

    struct dueno *dueno = &caminos->de[i];
    while (dueno->instantaneas <= instantanea)
        AGREGAR(dueno->tenia, dueno->instantaneas, 0);
    dueno->tenia[instantanea] = sumar(dueno->tenia[instantanea], bytes);
    dueno->bytes = MAX(dueno->bytes, dueno->tenia[instantanea]);
}

int duenos_comparar(const struct dueno *uno, const struct dueno *otro)
{
    int orden = strcmp(uno->funcion, otro->funcion);
    if (!orden)
        orden = strcmp(uno->lugar, otro->lugar);
    if (!orden)
        orden = strcmp(uno->camino, otro->camino);
    return orden ? orden : (int)uno->proposito - (int)otro->proposito;
}

static int por_nombre(const void *uno, const void *otro)
{
    return duenos_comparar(uno, otro);
}

void duenos_ordenar(struct duenos caminos)
{
    if (caminos.n)
        qsort(caminos.de, caminos.n, sizeof *caminos.de, por_nombre);
}

struct duenos duenos_vecinos(struct duenos caminos, size_t primero, bool misma_linea)
{
    const struct dueno *de = caminos.de + primero;
    size_t n = 1;
    while (primero + n < caminos.n && igual(de[n].funcion, de->funcion) &&
           (!misma_linea || igual(de[n].lugar, de->lugar)))
        n++;
    return (struct duenos){caminos.de + primero, n};
}

static cifra tenia(const struct dueno *camino, size_t instantanea)
{
    return instantanea < camino->instantaneas ? camino->tenia[instantanea] : 0;
}

cifra duenos_tenian(struct duenos caminos, size_t instantanea)
{
    cifra total = 0;
    for (size_t i = 0; i < caminos.n; i++)
        total = sumar(total, tenia(&caminos.de[i], instantanea));
    return total;
}

static int por_bytes(const void *a, const void *b)
{
    const struct dueno *uno = a, *otro = b;
    if (uno->bytes == otro->bytes)
        return duenos_comparar(uno, otro);
    return uno->bytes < otro->bytes ? 1 : -1;
}

struct duenos duenos_por_funcion(struct duenos caminos, size_t instantanea)
{
    struct duenos funciones = {0}, suyos;
    for (size_t primero = 0; primero < caminos.n; primero += suyos.n) {
        suyos = duenos_vecinos(caminos, primero, false);
        struct dueno funcion = suyos.de[0];
        for (size_t i = 1; i < suyos.n; i++)
            if (tenia(&suyos.de[i], instantanea) > tenia(&funcion, instantanea))
                funcion = suyos.de[i];
        funcion.caminos = suyos;
        funcion.bytes = duenos_tenian(suyos, instantanea);
        if (funcion.bytes)
            AGREGAR(funciones.de, funciones.n, funcion);
    }
    if (funciones.n)
        qsort(funciones.de, funciones.n, sizeof *funciones.de, por_bytes);
    return funciones;
}
