#include "cotejo.h"
#include "base/texto.h"
#include "revision.h"

#include <math.h>

/* Una fila con comodines vale por todo lo que casa con ella: gana el peor caso. */
static void anotar(struct veredicto *peor, const struct veredicto *caso)
{
    size_t casos = peor->casos + 1;
    if (caso->dictamen != BIEN || peor->dictamen == BIEN)
        *peor = *caso;
    peor->casos = casos;
}

static bool pide_na(const struct rango *rango)
{
    return rango->texto && igual(rango->texto, "NA");
}

static bool cumple(const struct veredicto *caso)
{
    const struct rango *rango = caso->rango;
    const struct medida *medida = caso->donde.medida;
    bool delta = rango->lugar.selector.delta;
    if (!rango->texto)
        return entre(redondear(valor_de_la_medida(&caso->donde, medida, delta)), caso->limites);
    return cumple_patron(llano(rango->texto), llano(ESCRITO(medida, delta))) &&
           (!pide_na(rango) || *medida->causa);
}

static void cotejar_medida(struct veredicto caso, enum rigor rigor, struct veredicto *peor)
{
    const struct rango *rango = caso.rango;
    const struct medida *medida = caso.donde.medida;
    bool es_na = *medida->valor != '"' && isnan(valor_de(medida, rango->lugar.selector.delta)) &&
                 !pide_na(rango);
    if (es_na)
        caso.causa = *medida->causa ? medida->causa : "sin causa";
    if (es_na || caso.donde.falta)
        caso.dictamen = FALTA;
    else
        caso.dictamen = cumple(&caso) ? BIEN : MAL;
    bool puede_faltar = rango->admite_na || (rango->control && rigor != TODO);
    if (caso.dictamen != FALTA || !puede_faltar)
        anotar(peor, &caso);
}

static void cotejar_medidas(struct veredicto caso, enum rigor rigor, struct veredicto *peor)
{
    const struct rango *rango = caso.rango;
    struct contexto *donde = &caso.donde;
    const struct medida *primera = buscar(donde->salida, donde->fase, &rango->lugar.selector, NULL);
    if (!primera && !rango->control) {
        caso.dictamen = FALTA;
        caso.causa = "la medida no aparece";
        anotar(peor, &caso);
    }
    for (donde->medida = primera; donde->medida && peor->dictamen != MAL;
         donde->medida =
             buscar(donde->salida, donde->fase, &rango->lugar.selector, donde->medida)) {
        if (donde->medida == primera || rango->depende == DEL_SUJETO)
            caso.limites = limites_de(rango, donde);
        cotejar_medida(caso, rigor, peor);
    }
}

/* Las apunta todas, y dice si ninguna estaba ya. */
static bool direcciones_nuevas(const char *frase, struct indice *vistas)
{
    bool nuevas = true;
    for (; (frase = strstr(frase, "0x")); frase += 2)
        nuevas &=
            es_nuevo(vistas, componer("%.*s", (int)strspn(frase, "x" DIGITOS "abcdef"), frase));
    return nuevas;
}

static void cotejar_frases(struct veredicto caso, struct veredicto *peor)
{
    const struct lectura *salida = caso.donde.salida;
    const struct fase *fase = &salida->fases[caso.donde.fase];
    const char *citado = caso.rango->lugar.medida;
    const char *patron = allanar(componer("%.*s", (int)strlen(citado) - 2, citado + 1));
    struct indice vistas = {0};
    for (size_t i = 0; i < fase->frases; i++) {
        const char *frase = llano(salida->frases[fase->primera_frase + i]);
        caso.frases += cumple_patron(patron, frase) && direcciones_nuevas(frase, &vistas);
    }
    caso.limites = limites_de(caso.rango, &caso.donde);
    bool cortada = caso.donde.fase + 1 == salida->n_fases && !salida->completa;
    if (caso.donde.falta || (cortada && (double)caso.frases < caso.limites.bajo))
        caso.dictamen = FALTA;
    else
        caso.dictamen = entre((double)caso.frases, caso.limites) ? BIEN : MAL;
    anotar(peor, &caso);
}

/* Tiene su propia arena, porque en un registro largo un rango puede tener millones de casos. */
static struct veredicto peor_caso(struct comparacion comparacion, struct veredicto peor)
{
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    struct veredicto caso = peor;
    for (size_t fase = 0; fase < comparacion.salida->n_fases && peor.dictamen != MAL; fase++) {
        if (!abarca(&caso.rango->lugar, comparacion.salida, fase))
            continue;
        caso.donde = (struct contexto){comparacion.rangos, comparacion.salida, .fase = fase};
        if (caso.rango->de_frases)
            cotejar_frases(caso, &peor);
        else
            cotejar_medidas(caso, comparacion.rigor, &peor);
        arena_vaciar(&de_paso);
    }
    arena_usar(anterior);
    return peor;
}

/* Devuelve false si el entorno no deja cotejarlo. */
static bool cotejar_rango(const struct rango *rango, struct comparacion comparacion,
                          struct veredictos *veredictos)
{
    struct veredicto v = {BIEN, rango->control ? UN_CONTROL : LA_LECCION, .breve = rango->control,
                          .rango = rango};
    if (excusa(rango, comparacion.entorno)) {
        dictar(veredictos, excusado(comparacion, v));
        return false;
    }
    v = peor_caso(comparacion, v);
    if (v.casos == 0 && rango->control && (rango->admite_na || comparacion.rigor != TODO))
        return true;
    if (v.casos == 0) {
        v.dictamen = FALTA;
        v.causa =
            rango->control || rango->admite_na ? "la medida no aparece" : "la fase no aparece";
    }
    if (v.dictamen == MAL && es_del_resultado(&v))
        v.tema = LA_EJECUCION;
    /* No es un error: un informe antiguo no trae las capacidades que se añadieron después. */
    if (v.dictamen == MAL && comparacion.entorno->n_medidas)
        v.desconocida = capacidad_desconocida(rango, comparacion.entorno);
    dictar(veredictos, v.dictamen == FALTA ? excusado(comparacion, v) : v);
    return true;
}

struct veredicto excusado(struct comparacion comparacion, struct veredicto veredicto)
{
    const char *motivo = veredicto.rango ? excusa(veredicto.rango, comparacion.entorno) : NULL;
    bool murio = veredicto.tema == LA_EJECUCION && !veredicto.rango;
    /* Un reto juzgado a medias aprobaría a un programa sin haber mirado su resultado. */
    if (!motivo && (veredicto.dictamen == FALTA || murio) && !comparacion.rangos->de_un_reto)
        motivo = limite_escaso(comparacion.rangos, comparacion.entorno);
    if (motivo) {
        veredicto.dictamen = OMITIDA;
        veredicto.causa = motivo;
    }
    return veredicto;
}

bool cotejar(struct comparacion comparacion, struct veredictos *veredictos)
{
    const struct rangos *rangos = comparacion.rangos;
    /* Los veredictos apuntan a la lectura, que quien llama puede tener en su pila. */
    const struct lectura *salida = comparacion.salida =
        memcpy(pedir(1, sizeof *salida), comparacion.salida, sizeof *salida);
    if (salida->repetida)
        return quejarse("%s: la fase «%s» sale dos veces; ¿hay dos ejecuciones en el archivo?",
                        comparacion.origen, salida->repetida);
    /* Otra versión del kit decía sus frases de otro modo; el listado del curso no cambia. */
    bool con_frases = comparacion.rigor == TODO || rangos->listado;
    bool con_controles = comparacion.rigor != SOLO_LA_LECCION, alguno = false;
    for (size_t i = 0; i < rangos->n_filas; i++) {
        const struct rango *rango = &rangos->filas[i];
        if ((con_controles || !rango->control) && (con_frases || !rango->de_frases))
            alguno |= cotejar_rango(rango, comparacion, veredictos);
    }
    if (alguno && comparacion.rigor == TODO) {
        revisar_anotaciones(rangos, salida, veredictos);
        revisar_pagina(rangos, salida, comparacion.entorno, veredictos);
    }
    struct veredicto corte = {FALTA, LA_SALIDA, "FIN", .causa = "la salida está cortada"};
    if (alguno && !salida->completa && !rangos->listado)
        dictar(veredictos, excusado(comparacion, corte));
    return true;
}
