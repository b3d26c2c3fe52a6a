#include "revision.h"
#include "base/texto.h"
#include "preguntas.h"

#include <math.h>
#include <stdlib.h>

/* Si el rango habla de lo mismo que la pregunta, aunque sea con comodines. */
static bool trata_de(const struct rango *rango, const struct lugar *lugar)
{
    const struct selector *suyo = &rango->lugar.selector;
    return cumple_patron(rango->lugar.fase_llana, lugar->fase_llana) &&
           suyo->delta == lugar->selector.delta &&
           cumple_patron(suyo->sujeto, lugar->selector.sujeto) &&
           igual(suyo->clave, lugar->selector.clave);
}

const struct veredicto *veredicto_sobre(const struct pregunta *pregunta,
                                        const struct veredictos *veredictos)
{
    const struct veredicto *peor = NULL;
    for (const struct veredicto *v = veredictos->lista; v < veredictos->lista + veredictos->n; v++)
        if (v->rango && !v->breve && trata_de(v->rango, &pregunta->lugar) &&
            (!peor || peor->dictamen == BIEN))
            peor = v;
    return peor;
}

/* Si esta máquina no puede mostrar esa medida, tampoco puede desmentir la respuesta. */
static bool se_omitio(const struct pregunta *pregunta, const struct veredictos *veredictos)
{
    for (size_t i = 0; i < veredictos->n; i++) {
        const struct veredicto *veredicto = &veredictos->lista[i];
        if (veredicto->dictamen == OMITIDA && veredicto->rango &&
            trata_de(veredicto->rango, &pregunta->lugar))
            return true;
    }
    return false;
}

/* Una pregunta puede dejar fuera el arranque o las bibliotecas, igual que el margen de su rango. */
static bool cabe_en_sus_rangos(const struct pregunta *pregunta, double respuesta,
                               struct contexto *contexto)
{
    const struct rangos *rangos = contexto->rangos;
    const char *unidad = unidad_de(rangos, pregunta->lugar.selector.clave);
    if (es_tamano(pregunta->unidad))
        respuesta *= equivale(pregunta->unidad, unidad ? unidad : contexto->medida->unidad);
    bool alguno = false;
    for (const struct rango *rango = rangos->filas; rango < rangos->filas + rangos->n_filas;
         rango++) {
        if (rango->control || rango->texto || !trata_de(rango, &pregunta->lugar))
            continue;
        if (!entre(redondear(respuesta), limites_de(rango, contexto)))
            return false;
        alguno = true;
    }
    return alguno;
}

/* Lo que falla en una pregunta, que hay que liberar; NULL si nada. */
static char *objecion(const struct rangos *rangos, const struct pregunta *pregunta,
                      const struct lectura *salida)
{
    char ninguna[] = "";
    struct correccion c = corregir(rangos, pregunta, salida, (struct contenido){ninguna, 0});
    struct contexto contexto = contexto_de(rangos, pregunta, salida);
    if (isnan(c.medido))
        return copiar(". La salida no da ningún número con ese nombre.");
    if (*c.anulada)
        return componer(". %s", c.anulada);
    /* Que algo no cambia se tolera en proporción a lo que mide. */
    double escala = c.esperado;
    if (pregunta->lugar.selector.delta && c.esperado == 0)
        escala =
            en_unidad(valor_de(contexto.medida, false), contexto.medida->unidad, pregunta->unidad);
    if (fabs(c.medido - c.esperado) <= TOLERANCIA * fabs(escala) ||
        cabe_en_sus_rangos(pregunta, c.esperado, &contexto))
        return NULL;
    return componer(". Su respuesta es %s %s, pero se han medido %s.", NUMERO(c.esperado),
                    pregunta->unidad, NUMERO(c.medido));
}

void revisar_respuestas(const struct rangos *rangos, const struct lectura *salida,
                        struct veredictos *veredictos)
{
    if (estado_de(veredictos->total) != EXIT_SUCCESS || !salida->completa)
        return;
    for (size_t i = 0; i < rangos->n_preguntas; i++) {
        const struct pregunta *pregunta = &rangos->preguntas[i];
        char *detalle = se_omitio(pregunta, veredictos) ? NULL : objecion(rangos, pregunta, salida);
        if (!detalle)
            continue;
        char *nombre = nombre_de_pregunta(pregunta);
        dictar(veredictos,
               (struct veredicto){MAL,
                                  componer("la pregunta de la línea %ld de los rangos, sobre %s",
                                           pregunta->linea, nombre),
                                  .detalle = detalle});
        soltar(nombre);
    }
}
