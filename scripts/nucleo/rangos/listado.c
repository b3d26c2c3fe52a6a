#include "listado.h"
#include "base/texto.h"

static bool la_nombra(const struct rangos *rangos, const struct serie *serie)
{
    for (size_t i = 0; i < rangos->n_filas; i++) {
        const struct selector *selector = &rangos->filas[i].lugar.selector;
        if (igual(selector->clave, serie->clave_llana) &&
            cumple_patron(selector->sujeto, serie->sujeto_llano))
            return true;
    }
    return false;
}

/*
 * El listado se reconoce por no tener nada de lo que añade el kit: FIN, cambios, dibujos u otras
 * medidas. Así, un laboratorio que pierde una de esas cosas no pasa por él.
 */
static bool es_del_listado(const struct rangos *listado, const struct lectura *salida)
{
    for (size_t i = 0; i < salida->n_series; i++)
        if (!la_nombra(listado, &salida->series[i]))
            return false;
    for (size_t i = 0; i < salida->n_medidas; i++)
        if (salida->medidas[i].con_cambio)
            return false;
    for (size_t i = 0; i < salida->n_frases; i++)
        if (cumple_patron("[*]", salida->frases[i]))
            return false;
    return salida->n_medidas > 0 && !salida->completa;
}

const struct rangos *rangos_para(const struct rangos *rangos, const struct guardada *guardada)
{
    const struct rangos *listado = rangos->del_listado;
    bool es_suya = listado && !guardada->es_entrega && es_del_listado(listado, &guardada->salida);
    return es_suya ? listado : rangos;
}
