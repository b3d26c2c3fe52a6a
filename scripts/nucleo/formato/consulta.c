#include "consulta.h"
#include "base/texto.h"

#include <math.h>

struct selector selector_de(const char *nombre)
{
    static const char *const DELTAS[] = {"Δ", "δ", "∆"};
    struct selector selector = {0};
    for (size_t i = 0; i < CUANTOS(DELTAS) && !selector.delta; i++) {
        selector.delta = empieza(nombre, DELTAS[i]);
        nombre += selector.delta ? strlen(DELTAS[i]) : 0;
    }
    const char *punto = strrchr(nombre, '.');
    selector.sujeto = allanar(componer("%.*s", punto ? (int)(punto - nombre) : 0, nombre));
    selector.clave = llano(punto ? punto + 1 : nombre);
    return selector;
}

char *nombrar(const char *fase, const char *medida)
{
    return componer("%s%s%s", fase, *fase ? " > " : "", medida);
}

char *con_unidad(const char *valor, const char *unidad)
{
    return componer("%s%s%s", valor, *unidad ? " " : "", unidad);
}

const struct serie *serie_de(const struct lectura *lectura, const struct medida *medida)
{
    return &lectura->series[medida->serie];
}

size_t buscar_fase(const struct lectura *lectura, const char *nombre)
{
    size_t numero = indice_buscar(&lectura->por_fase, nombre);
    return numero == NINGUNO ? NINGUNO : numero + 1;
}

const struct parametro *buscar_parametro(const struct lectura *lectura, const char *nombre)
{
    for (size_t i = lectura->n_parametros; i > 0; i--)
        if (igual(lectura->parametros[i - 1].nombre_llano, nombre))
            return &lectura->parametros[i - 1];
    return NULL;
}

bool selecciona(const struct lectura *lectura, const struct selector *selector,
                const struct medida *medida)
{
    const struct serie *serie = serie_de(lectura, medida);
    return igual(serie->clave_llana, selector->clave) &&
           cumple_patron(selector->sujeto, serie->sujeto_llano) &&
           (!selector->delta || medida->atras);
}

const struct medida *buscar(const struct lectura *lectura, size_t fase,
                            const struct selector *selector, const struct medida *tras)
{
    if (fase == NINGUNO)
        return NULL;
    size_t i = tras ? (size_t)(tras - lectura->medidas) + 1 : lectura->fases[fase].primera;
    for (; i < lectura->fases[fase].fin; i++)
        if (selecciona(lectura, selector, &lectura->medidas[i]))
            return &lectura->medidas[i];
    return NULL;
}

const struct medida *buscar_vecina(const struct lectura *lectura, size_t fase,
                                   const struct selector *selector, const struct medida *medida)
{
    const struct medida *primera = &lectura->medidas[lectura->fases[fase].primera];
    const char *sujeto = serie_de(lectura, medida)->sujeto;
    while (medida > primera && igual(serie_de(lectura, medida - 1)->sujeto, sujeto))
        medida--;
    const struct medida *vecina =
        buscar(lectura, fase, selector, medida > primera ? medida - 1 : NULL);
    return vecina ? vecina : buscar(lectura, fase, selector, NULL);
}

double valor_de(const struct medida *medida, bool delta)
{
    double valor = leer_numero(medida->valor);
    if (!delta)
        return valor;
    const struct medida *anterior = medida - medida->atras;
    if (!medida->atras)
        return NAN;
    double factor = equivale(anterior->unidad, medida->unidad);
    return redondear(valor - valor_de(anterior, false) * (factor != 0 ? factor : 1));
}

const char *escribir_valor(char *sitio, const struct medida *medida, bool delta)
{
    if (!delta)
        return medida->valor;
    if (!medida->atras)
        return "";
    double cambio = valor_de(medida, true);
    return isnan(cambio) ? "NA" : escribir_numero(sitio, cambio);
}

bool lleva_causa(const struct medida *medida)
{
    return *medida->causa && (igual(medida->valor, "NA") || igual(medida->valor, "0"));
}
