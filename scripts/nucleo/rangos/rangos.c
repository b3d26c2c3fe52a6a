#include "rangos.h"
#include "base/texto.h"

#include <math.h>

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

const struct opcion *buscar_opcion(const struct rangos *rangos, const char *nombre)
{
    for (size_t i = 0; i < rangos->n_opciones; i++)
        if (igual(rangos->opciones[i].nombre, nombre))
            return &rangos->opciones[i];
    return NULL;
}

const char *unidad_de(const struct rangos *rangos, const char *clave)
{
    for (size_t i = 0; i < rangos->n_declaraciones; i++)
        if (igual(rangos->declaraciones[i].clave, clave))
            return rangos->declaraciones[i].unidad;
    return NULL;
}

/* Lo que el informe dice de esa capacidad, o NULL. */
static const struct medida *buscar_capacidad(const struct lectura *entorno, const char *capacidad)
{
    struct selector selector = {.sujeto = "*", .clave = capacidad};
    return buscar(entorno, buscar_fase(entorno, "capacidades"), &selector, NULL);
}

const char *excusa(const struct rango *rango, const struct lectura *entorno)
{
    for (char **capacidad = palabras_de(rango->requiere); *capacidad; capacidad++) {
        const struct medida *medida = buscar_capacidad(entorno, *capacidad);
        if (medida && igual(medida->valor, "0"))
            return componer("requiere %s: %s", *capacidad, medida->causa);
    }
    return NULL;
}

const char *capacidad_desconocida(const struct rango *rango, const struct lectura *entorno)
{
    char **capacidad = palabras_de(rango->requiere);
    while (*capacidad && buscar_capacidad(entorno, *capacidad))
        capacidad++;
    return *capacidad;
}

const char *limite_escaso(const struct rangos *rangos, const struct lectura *entorno)
{
    size_t fase = buscar_fase(entorno, "limites");
    for (size_t i = 0; i < rangos->n_necesidades; i++) {
        const struct necesidad *pide = &rangos->necesidades[i];
        struct selector selector = {.sujeto = "*", .clave = pide->recurso};
        for (const struct medida *hay = NULL; (hay = buscar(entorno, fase, &selector, hay));) {
            double deja = valor_de(hay, false) * equivale(hay->unidad, pide->unidad);
            if (deja < pide->cantidad)
                return componer("necesita %s: %s, y %s deja %.0f", pide->recurso,
                                con_unidad(NUMERO(pide->cantidad), pide->unidad),
                                serie_de(entorno, hay)->sujeto, floor(deja));
        }
    }
    return NULL;
}
