#include "marco.h"
#include "archivo.h"
#include "sistema.h"
#include "texto.h"

#include <sys/param.h>

enum { MARCOS_AJENOS = 6 };

/* Los lenguajes reservan estos nombres para lo que el compilador mete en cada programa. */
static bool es_un_nombre_reservado(const char *funcion)
{
    static const char *const RESERVADOS[] = {"__*",    "_start",  "_GLOBAL__*",
                                             "std::*", "core::*", "alloc::*"};
    for (size_t i = 0; i < CUANTOS(RESERVADOS); i++)
        if (cumple_patron(RESERVADOS[i], funcion))
            return true;
    return false;
}

struct marco marco_crear(const char *funcion, const char *objeto, const char *archivo, int linea)
{
    bool con_lugar = *objeto || *archivo;
    bool del_sistema = es_del_sistema(objeto) || es_del_sistema(archivo);
    return (struct marco){
        .funcion = funcion,
        .lugar = *archivo ? componer("%s:%d", basename(archivo), linea) : basename(objeto),
        .fuente = "",
        .archivo = archivo,
        .linea = linea,
        .propio = *funcion && con_lugar && !del_sistema && !es_un_nombre_reservado(funcion)};
}

size_t primero_propio(struct camino camino)
{
    size_t i = 0;
    while (i < camino.n && !camino.marcos[i].propio)
        i++;
    return i;
}

bool camino_es_propio(struct camino camino)
{
    return primero_propio(camino) < camino.n;
}

static bool pasa_por(struct camino camino, const char *funcion)
{
    for (size_t i = 0; i < camino.n; i++)
        if (igual(camino.marcos[i].funcion, funcion))
            return true;
    return false;
}

/* Sin repetir funciones, todas las profundidades de una recursión son el mismo camino. */
struct camino camino_visible(struct camino camino)
{
    struct camino visible = {0};
    size_t mejor = 0;
    for (size_t i = 0; i < camino.n; i++) {
        if (camino.marcos[i].propio && !pasa_por(visible, camino.marcos[i].funcion))
            AGREGAR(visible.marcos, visible.n, camino.marcos[i]);
        if (camino.marcos[i].interes > camino.marcos[mejor].interes)
            mejor = i;
    }
    if (visible.n || !camino.n)
        return visible;
    return (struct camino){camino.marcos + mejor, MIN(camino.n - mejor, MARCOS_AJENOS)};
}

const char *marco_en_texto(const struct marco *marco)
{
    if (*marco->funcion && *marco->lugar)
        return componer("%s (%s)", marco->funcion, marco->lugar);
    if (*marco->funcion || *marco->lugar)
        return *marco->funcion ? marco->funcion : marco->lugar;
    return "???";
}

const char *camino_en_texto(struct camino camino)
{
    struct contenido texto;
    FILE *destino = escribir_en(&texto);
    for (size_t i = 0; i < camino.n; i++)
        fprintf(destino, "%s%s", i ? " < " : "", marco_en_texto(&camino.marcos[i]));
    fclose(destino);
    return texto.bytes;
}

const char *camino_abreviado(struct camino camino)
{
    const char *texto = camino.n ? marco_en_texto(camino.marcos) : "???";
    for (size_t i = 1; i < camino.n; i++) {
        const struct marco *marco = &camino.marcos[i];
        texto = componer("%s < %s", texto, *marco->funcion ? marco->funcion : marco->lugar);
    }
    return texto;
}
