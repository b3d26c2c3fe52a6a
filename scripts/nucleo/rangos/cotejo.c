#include "cotejo.h"
#include "anotaciones.h"
#include "base/texto.h"
#include "reproche.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Un rango ante una salida. Una fila con comodines vale por todo lo que casa: gana el peor caso. */
struct cotejo {
    const struct rango *rango;
    struct contexto contexto;
    enum rigor rigor;
    struct limites limites; /* los de la medida que se está cotejando */
    const struct medida *ultima;
    size_t casos;
    struct veredicto peor;
};

static char *con_su_valor(char *nombre, const struct medida *medida, bool delta)
{
    const char *valor = ESCRITO(medida, delta), *unidad = igual(valor, "NA") ? "" : medida->unidad;
    char *caso = componer("%s = %s%s%s", nombre, valor, *unidad ? " " : "", unidad);
    soltar(nombre);
    return caso;
}

/* Apunta lo que no está bien. Sin medida, es que no aparece. */
static void condenar(struct cotejo *cotejo, enum dictamen dictamen, const struct medida *medida,
                     char *detalle)
{
    const struct lugar *lugar = &cotejo->rango->lugar;
    const char *fase = cotejo->contexto.salida->fases[cotejo->contexto.fase].nombre;
    soltar(cotejo->peor.caso);
    soltar(cotejo->peor.detalle);
    cotejo->peor =
        (struct veredicto){dictamen, .detalle = detalle, .fase = cotejo->contexto.fase,
                           .falta_un_parametro = medida && cotejo->contexto.falta_un_parametro};
    if (!medida) {
        cotejo->peor.caso = cotejo->rango->de_frases
                                ? nombrar_frase(cotejo->rango, &cotejo->contexto)
                                : nombrar(fase, lugar->medida);
        return;
    }
    const struct serie *serie = serie_de(cotejo->contexto.salida, medida);
    char *nombre = componer("%s%s%s%s", lugar->selector.delta ? "Δ" : "", serie->sujeto,
                            *serie->sujeto ? "." : "", serie->clave);
    cotejo->peor.caso = con_su_valor(nombrar(fase, nombre), medida, lugar->selector.delta);
    soltar(nombre);
}

static bool pide_na(const struct rango *rango)
{
    return rango->texto && igual(rango->texto, "NA");
}

static bool cumple(const struct cotejo *cotejo, const struct medida *medida)
{
    bool delta = cotejo->rango->lugar.selector.delta;
    if (cotejo->rango->texto) {
        char *dado = llano(ESCRITO(medida, delta)), *esperado = llano(cotejo->rango->texto);
        bool coinciden =
            cumple_patron(esperado, dado) && (!pide_na(cotejo->rango) || *medida->causa);
        soltar(dado);
        soltar(esperado);
        return coinciden;
    }
    double factor = factor_de(&cotejo->contexto, medida, delta);
    double valor = valor_de(medida, delta) * factor;
    return factor != 0 && entre(factor == 1 ? valor : redondear(valor), cotejo->limites);
}

static void cotejar_medida(struct cotejo *cotejo, const struct medida *medida)
{
    const struct rango *rango = cotejo->rango;
    const char *carencia = cotejo->contexto.carencia;
    bool es_na = *medida->valor != '"' && isnan(valor_de(medida, rango->lugar.selector.delta)) &&
                 !pide_na(rango);
    bool se_perdona = rango->admite_na || (rango->control && cotejo->rigor != TODO);
    if ((es_na || *carencia) && se_perdona)
        return;
    cotejo->ultima = medida;
    cotejo->casos++;
    if (es_na)
        condenar(cotejo, FALTA, medida,
                 componer(": %s", *medida->causa ? medida->causa : "sin causa"));
    else if (*carencia)
        condenar(cotejo, FALTA, medida,
                 componer(": %s (línea %ld de los rangos)", carencia, rango->linea));
    else if (!cumple(cotejo, medida))
        condenar(cotejo, MAL, medida, reprochar_medida(rango, cotejo->contexto, cotejo->limites));
}

static void cotejar_fase(struct cotejo *cotejo)
{
    const struct rango *rango = cotejo->rango;
    struct contexto *contexto = &cotejo->contexto;
    const struct selector *selector = &rango->lugar.selector;
    const struct medida *primera = buscar(contexto->salida, contexto->fase, selector, NULL);
    bool por_sujeto = depende_del_sujeto(rango->minimo) || depende_del_sujeto(rango->maximo);
    if (!primera && !rango->control)
        condenar(cotejo, FALTA, NULL, copiar(": la medida no aparece"));
    for (const struct medida *medida = primera; medida && cotejo->peor.dictamen != MAL;
         medida = buscar(contexto->salida, contexto->fase, selector, medida)) {
        contexto->medida = medida;
        if (medida == primera || por_sujeto)
            cotejo->limites = limites_de(rango, contexto);
        cotejar_medida(cotejo, medida);
    }
}

/* Las apunta todas, y dice si ninguna estaba ya. */
static bool direcciones_nuevas(const char *frase, struct indice *vistas)
{
    bool nuevas = true;
    for (; (frase = strstr(frase, "0x")); frase += 2) {
        char *direccion = componer("%.*s", (int)strspn(frase, "x" DIGITOS "abcdef"), frase);
        size_t antes = vistas->n;
        indice_anotar(vistas, direccion);
        nuevas = nuevas && vistas->n > antes;
        soltar(direccion);
    }
    return nuevas;
}

static size_t contar_frases(const struct lectura *salida, const struct fase *fase,
                            const char *entre_comillas)
{
    char *patron = allanar(componer("%.*s", (int)strlen(entre_comillas) - 2, entre_comillas + 1));
    size_t veces = 0;
    struct indice vistas = {0};
    for (size_t i = 0; i < fase->frases; i++) {
        char *frase = llano(salida->frases[fase->primera_frase + i]);
        veces += cumple_patron(patron, frase) && direcciones_nuevas(frase, &vistas);
        soltar(frase);
    }
    indice_liberar(&vistas);
    soltar(patron);
    return veces;
}

static void cotejar_frases(struct cotejo *cotejo)
{
    const struct rango *rango = cotejo->rango;
    struct contexto *contexto = &cotejo->contexto;
    size_t veces = contar_frases(contexto->salida, &contexto->salida->fases[contexto->fase],
                                 rango->lugar.medida);
    cotejo->limites = limites_de(rango, contexto);
    cotejo->casos++;
    bool ultima_fase = contexto->fase + 1 == contexto->salida->n_fases;
    bool cortada =
        ultima_fase && !contexto->salida->completa && (double)veces < cotejo->limites.bajo;
    if (*contexto->carencia)
        condenar(cotejo, FALTA, NULL,
                 componer(": %s (línea %ld de los rangos)", contexto->carencia, rango->linea));
    else if (!entre((double)veces, cotejo->limites))
        condenar(cotejo, cortada ? FALTA : MAL, NULL,
                 reprochar_frase(rango, veces, cotejo->limites));
}

/* Un veredicto sin caso es que no había nada que cotejar, y no importa. */
static struct veredicto cotejar_rango(const struct rango *rango, struct comparacion comparacion)
{
    const struct lugar *lugar = &rango->lugar;
    struct cotejo cotejo = {rango,
                            {.rangos = comparacion.rangos, .salida = comparacion.salida},
                            comparacion.rigor,
                            .peor.dictamen = BIEN};
    for (size_t i = 0; i < comparacion.salida->n_fases && cotejo.peor.dictamen != MAL; i++) {
        cotejo.contexto.fase = i;
        if (!abarca(lugar, comparacion.salida, i))
            continue;
        if (rango->de_frases)
            cotejar_frases(&cotejo);
        else
            cotejar_fase(&cotejo);
    }
    if (cotejo.peor.dictamen != BIEN)
        return cotejo.peor;
    if (cotejo.casos == 0 && rango->control && (rango->admite_na || comparacion.rigor != TODO))
        return cotejo.peor;

    char *nombre = nombrar(lugar->fase, lugar->medida);
    const char *ausente = rango->control || rango->admite_na ? "medida" : "fase";
    if (cotejo.casos == 0)
        return (struct veredicto){FALTA, nombre,
                                  .detalle = componer(": la %s no aparece", ausente)};
    if (rango->de_frases)
        return (struct veredicto){BIEN, .caso = nombre};
    if (cotejo.casos == 1)
        return (struct veredicto){
            BIEN, .caso = con_su_valor(nombre, cotejo.ultima, lugar->selector.delta)};
    char *caso = componer("%s, en los %zu casos", nombre, cotejo.casos);
    soltar(nombre);
    return (struct veredicto){BIEN, .caso = caso};
}

static struct veredicto cotejar_u_omitir(const struct rango *rango, struct comparacion comparacion)
{
    char *desconocida, *motivo = excusa(rango, comparacion.entorno, &desconocida);
    struct veredicto veredicto = {OMITIDA, .detalle = motivo};
    if (motivo)
        veredicto.caso = nombrar(rango->lugar.fase, rango->lugar.medida);
    else
        veredicto = cotejar_rango(rango, comparacion);

    /* No es un error: un informe antiguo no trae las sondas que se añadieron después. */
    if (veredicto.dictamen == MAL && desconocida && comparacion.entorno->n_medidas) {
        char *detalle = veredicto.detalle;
        veredicto.detalle =
            componer("%s (El informe del entorno no conoce «%s».)", detalle, desconocida);
        soltar(detalle);
    }
    soltar(desconocida);
    veredicto.rango = rango;
    veredicto.breve = rango->control;
    return veredicto;
}

void dictar_ausencia(struct comparacion comparacion, struct veredictos *veredictos,
                     struct veredicto veredicto)
{
    const struct rangos *rangos = comparacion.rangos;
    char *limite = rangos->de_un_reto ? NULL : limites_escasos(rangos, comparacion.entorno);
    if (limite) {
        soltar(veredicto.detalle);
        veredicto.dictamen = OMITIDA;
        veredicto.detalle = limite;
    }
    dictar(veredictos, veredicto);
}

bool cotejar(struct comparacion comparacion, struct veredictos *veredictos)
{
    if (comparacion.salida->repetida)
        return quejarse("%s: la fase «%s» sale dos veces; ¿hay dos ejecuciones en el archivo?",
                        comparacion.origen, comparacion.salida->repetida);
    /* Otra versión del kit lo decía de otro modo; el listado del curso no cambia. */
    bool con_frases = comparacion.rigor == TODO || comparacion.rangos->listado;
    bool alguna = false;
    for (size_t i = 0; i < comparacion.rangos->n_filas; i++) {
        const struct rango *rango = &comparacion.rangos->filas[i];
        if (rango->control && comparacion.rigor == SOLO_LA_LECCION)
            continue;
        if (rango->de_frases && !con_frases)
            continue;
        struct veredicto veredicto = cotejar_u_omitir(rango, comparacion);
        alguna |= veredicto.dictamen != OMITIDA;
        if (veredicto.dictamen == FALTA)
            dictar_ausencia(comparacion, veredictos, veredicto);
        else if (veredicto.caso)
            dictar(veredictos, veredicto);
    }
    if (alguna && comparacion.rigor == TODO) {
        revisar_anotaciones(comparacion, veredictos);
        revisar_pagina(comparacion, veredictos);
    }
    if (alguna && !comparacion.salida->completa && !comparacion.rangos->listado)
        dictar_ausencia(comparacion, veredictos,
                        (struct veredicto){FALTA, copiar("FIN"),
                                           .detalle = copiar(": la salida está cortada")});
    return true;
}
