#include "anotaciones.h"
#include "base/texto.h"
#include "evaluar.h"

#include <math.h>

static bool debe_llevar_cambio(struct comparacion comparacion, const struct medida *medida)
{
    for (size_t i = 0; i < comparacion.rangos->n_con_cambio; i++)
        if (selecciona(comparacion.salida, &comparacion.rangos->con_cambio[i].selector, medida))
            return true;
    return false;
}

/* Los rangos restan por su cuenta, pero una persona se fía del paréntesis. */
static char *objetar_el_cambio(struct comparacion comparacion, const struct medida *medida)
{
    double cambio = valor_de(medida, true), impreso = cambio_impreso(medida);
    if (!isnan(impreso) && impreso != cambio)
        return componer(". Su cambio es %s, no el que lleva entre paréntesis.",
                        isnan(cambio) ? "NA" : NUMERO(cambio));
    if (isnan(impreso) && !isnan(cambio) && debe_llevar_cambio(comparacion, medida))
        return componer(". Le falta su cambio, %s, entre paréntesis.", NUMERO(cambio));
    return NULL;
}

/* Las medidas de una línea apuntan a la misma causa. Solo se mira desde la primera. */
static char *objetar_la_causa(const struct fase *fase, const struct medida *medidas, size_t i)
{
    const char *causa = medidas[i].causa;
    if (!*causa || (i > fase->primera && medidas[i - 1].causa == causa))
        return NULL;
    if (igual(causa, "(null)"))
        return copiar(". Su causa es un puntero nulo, que no explica nada.");
    for (; i < fase->fin && medidas[i].causa == causa; i++)
        if (lleva_causa(&medidas[i]))
            return NULL;
    return copiar(". Su línea da una causa, pero no le falta ninguna cifra.");
}

/* Basta con el primer error, porque suele repetirse en todas las líneas. */
void revisar_anotaciones(struct comparacion comparacion, struct veredictos *veredictos)
{
    const struct lectura *salida = comparacion.salida;
    for (const struct fase *fase = salida->fases; fase < salida->fases + salida->n_fases; fase++) {
        for (size_t i = fase->primera; i < fase->fin; i++) {
            const struct medida *medida = &salida->medidas[i];
            char *detalle = objetar_el_cambio(comparacion, medida);
            if (!detalle)
                detalle = objetar_la_causa(fase, salida->medidas, i);
            if (!detalle)
                continue;
            char *caso = nombrar(fase->nombre, serie_de(salida, medida)->clave);
            dictar(veredictos, (struct veredicto){MAL, caso, .detalle = detalle});
            return;
        }
    }
}

/* Casi todas las fórmulas se fían de este parámetro. */
void revisar_pagina(struct comparacion comparacion, struct veredictos *veredictos)
{
    const struct parametro *dicha = buscar_parametro(comparacion.salida, "pagina");
    const struct parametro *real = buscar_parametro(comparacion.entorno, "pagina");
    if (dicha && real &&
        valor_del_parametro(comparacion.rangos, dicha) !=
            valor_del_parametro(comparacion.rangos, real))
        dictar(veredictos,
               (struct veredicto){MAL, componer("página = %s", dicha->valor),
                                  .detalle = componer("; se esperaba %s. Eso mide en esta máquina.",
                                                      real->valor)});
}
