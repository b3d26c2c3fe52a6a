#include "rangos.h"
#include "base/arena.h"
#include "base/texto.h"

#include <math.h>
#include <stdlib.h>

bool abarca(const struct lugar *lugar, const struct lectura *salida, size_t fase)
{
    return (fase > 0 || !*lugar->fase) &&
           cumple_patron(lugar->fase_llana, salida->fases[fase].nombre_llano);
}

bool es_de_la_maquina(const struct rangos *rangos, const struct lectura *salida, size_t fase,
                      const char *sujeto, const char *clave)
{
    for (size_t i = 0; i < rangos->n_de_la_maquina; i++) {
        const struct lugar *lugar = &rangos->de_la_maquina[i];
        if (abarca(lugar, salida, fase) && cumple_patron(lugar->selector.sujeto, sujeto) &&
            cumple_patron(lugar->selector.clave, clave))
            return true;
    }
    return false;
}

/* Lo que el informe dice de esa capacidad, o NULL. */
static const struct medida *sonda(const struct lectura *entorno, char *capacidad)
{
    char cualquiera[] = "*";
    struct selector selector = {.sujeto = cualquiera, .clave = capacidad};
    return buscar(entorno, buscar_fase(entorno, "capacidades"), &selector, NULL);
}

char *excusa(const struct rango *rango, const struct lectura *entorno, char **desconocida)
{
    char *lista = copiar(rango->requiere), *resto = lista, *motivo = NULL;
    *desconocida = NULL;
    for (char *capacidad; !motivo && (capacidad = strsep(&resto, " ,"));) {
        const struct medida *medida = sonda(entorno, capacidad);
        if (medida && igual(medida->valor, "0"))
            motivo = componer(": requiere %s: %s", capacidad, medida->causa);
        if (!medida && *capacidad && !*desconocida)
            *desconocida = copiar(capacidad);
    }
    soltar(lista);
    return motivo;
}

const char *unidad_de(const struct rangos *rangos, const char *clave)
{
    for (size_t i = 0; i < rangos->n_declaraciones; i++)
        if (igual(rangos->declaraciones[i].clave, clave))
            return rangos->declaraciones[i].unidad;
    return NULL;
}

char *limites_escasos(const struct rangos *rangos, const struct lectura *entorno)
{
    char cualquiera[] = "*";
    size_t fase = buscar_fase(entorno, "limites");
    for (size_t i = 0; i < rangos->n_necesidades; i++) {
        const struct necesidad *pide = &rangos->necesidades[i];
        struct selector selector = {.sujeto = cualquiera, .clave = pide->recurso};
        for (const struct medida *hay = NULL; (hay = buscar(entorno, fase, &selector, hay));) {
            double deja = valor_de(hay, false) * equivale(hay->unidad, pide->unidad);
            if (deja < pide->cantidad)
                return componer(": necesita %s: %s%s%s, y %s deja %.0f", pide->recurso,
                                NUMERO(pide->cantidad), *pide->unidad ? " " : "", pide->unidad,
                                serie_de(entorno, hay)->sujeto, floor(deja));
        }
    }
    return NULL;
}
