#include "revision.h"
#include "base/texto.h"
#include "preguntas.h"

#include <math.h>
#include <stdlib.h>

static void objetar(struct veredictos *veredictos, const char *nombre, const char *causa)
{
    dictar(veredictos, (struct veredicto){MAL, UN_CONTROL, nombre, .causa = causa});
}

/* Los rangos restan por su cuenta, pero una persona se fía del paréntesis. */
static const char *error_del_cambio(const struct rangos *rangos, const struct lectura *salida,
                                    const struct medida *medida)
{
    double cambio = valor_de(medida, true);
    if (medida->con_cambio && cambio_impreso(medida) != cambio)
        return componer("su cambio es %s, no el que lleva entre paréntesis",
                        isnan(cambio) ? "NA" : NUMERO(cambio));
    for (size_t i = 0; !medida->con_cambio && !isnan(cambio) && i < rangos->n_con_cambio; i++)
        if (selecciona(salida, &rangos->con_cambio[i], medida))
            return componer("le falta su cambio, %s, entre paréntesis", NUMERO(cambio));
    return NULL;
}

/* Las medidas de una línea apuntan a la misma causa. Solo se mira desde la primera. */
static const char *error_de_la_causa(const struct fase *fase, const struct medida *medidas,
                                     size_t i)
{
    const char *causa = medidas[i].causa;
    if (!*causa || (i > fase->primera && medidas[i - 1].causa == causa))
        return NULL;
    if (igual(causa, "(null)"))
        return "su causa es un puntero nulo, que no explica nada";
    for (; i < fase->fin && medidas[i].causa == causa; i++)
        if (lleva_causa(&medidas[i]))
            return NULL;
    return "su línea da una causa, pero no le falta ninguna cifra";
}

void revisar_anotaciones(const struct rangos *rangos, const struct lectura *salida,
                         struct veredictos *veredictos)
{
    for (const struct fase *fase = salida->fases; fase < salida->fases + salida->n_fases; fase++) {
        for (size_t i = fase->primera; i < fase->fin; i++) {
            const struct medida *medida = &salida->medidas[i];
            const char *error = error_del_cambio(rangos, salida, medida);
            if (!error)
                error = error_de_la_causa(fase, salida->medidas, i);
            if (error) {
                objetar(veredictos, nombrar(fase->nombre, serie_de(salida, medida)->clave), error);
                return;
            }
        }
    }
}

void revisar_pagina(const struct rangos *rangos, const struct lectura *salida,
                    const struct lectura *entorno, struct veredictos *veredictos)
{
    const struct parametro *dicha = buscar_parametro(salida, "pagina");
    const struct parametro *real = buscar_parametro(entorno, "pagina");
    if (dicha && real && valor_del_parametro(rangos, dicha) != valor_del_parametro(rangos, real))
        objetar(veredictos, componer("página = %s", dicha->valor),
                componer("en esta máquina mide %s", real->valor));
}

/* El valor de una opción según la salida: lo dice su fila «opción» o un parámetro con su nombre. */
static double valor_usado(const struct rangos *rangos, const struct lectura *salida,
                          const char *nombre)
{
    const struct opcion *opcion = buscar_opcion(rangos, nombre);
    if (!opcion) {
        const struct parametro *parametro = buscar_parametro(salida, nombre + strlen("--"));
        return parametro ? valor_del_parametro(rangos, parametro) : NAN;
    }
    struct contexto contexto = {.rangos = rangos, .salida = salida};
    double valor = evaluar(opcion->usada, &contexto);
    return contexto.falta ? NAN : redondear(valor);
}

void revisar_opciones(const struct rangos *rangos, const struct lectura *salida,
                      const char *opciones, struct veredictos *veredictos)
{
    for (char **palabra = palabras_de(opciones); palabra[0] && palabra[1]; palabra++) {
        if (!empieza(palabra[0], "--") || !es_numero(palabra[1]))
            continue;
        double usado = valor_usado(rangos, salida, palabra[0]);
        if (!isnan(usado) && usado != leer_numero(palabra[1]))
            objetar(veredictos, componer("%s = %s", palabra[0], NUMERO(usado)),
                    componer("se pidió %s, y la salida es de otro valor", palabra[1]));
    }
}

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

/* Lo que falla en una pregunta; NULL si nada. */
static const char *error_de_la_pregunta(const struct rangos *rangos,
                                        const struct pregunta *pregunta,
                                        const struct lectura *salida)
{
    struct correccion c = corregir(rangos, pregunta, salida, (struct contenido){copiar(""), 0});
    struct contexto contexto = contexto_de(rangos, pregunta, salida);
    if (isnan(c.medido))
        return "la salida no da ningún número con ese nombre";
    if (*c.anulada)
        return c.anulada;
    /* Que algo no cambia se tolera en proporción a lo que mide. */
    double escala = c.esperado;
    if (pregunta->lugar.selector.delta && c.esperado == 0)
        escala =
            en_unidad(valor_de(contexto.medida, false), contexto.medida->unidad, pregunta->unidad);
    if (fabs(c.medido - c.esperado) <= TOLERANCIA * fabs(escala) ||
        cabe_en_sus_rangos(pregunta, c.esperado, &contexto))
        return NULL;
    return componer("su respuesta es %s %s, pero se han medido %s %s", NUMERO(c.esperado),
                    pregunta->unidad, NUMERO(c.medido), pregunta->unidad);
}

void revisar_respuestas(const struct rangos *rangos, const struct lectura *salida,
                        struct veredictos *veredictos)
{
    if (estado_de(veredictos->total) != EXIT_SUCCESS || !salida->completa)
        return;
    for (size_t i = 0; i < rangos->n_preguntas; i++) {
        const struct pregunta *pregunta = &rangos->preguntas[i];
        const char *error = error_de_la_pregunta(rangos, pregunta, salida);
        if (error && !se_omitio(pregunta, veredictos))
            objetar(veredictos,
                    componer("la pregunta de la línea %ld de los rangos, sobre %s", pregunta->linea,
                             nombre_de_pregunta(pregunta)),
                    error);
    }
}
