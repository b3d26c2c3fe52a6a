#include "juez.h"
#include "evaluar.h"
#include "texto.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Un rango ante una salida. Una fila con comodines vale por todo lo que casa: gana el peor caso. */
struct juicio {
    const struct rango *rango;
    struct contexto contexto;
    double bajo, alto; /* los límites, en la fase que se está juzgando */
    const struct medida *ultima;
    size_t casos;
    struct veredicto peor;
};

static char *con_su_valor(char *nombre, const struct medida *medida, bool delta)
{
    const char *valor = ESCRITO(medida, delta), *unidad = igual(valor, "NA") ? "" : medida->unidad;
    char *caso = componer("%s = %s%s%s", nombre, valor, *unidad ? " " : "", unidad);
    free(nombre);
    return caso;
}

/* Apunta lo que no está bien. Sin medida, es que no aparece. */
static void condenar(struct juicio *juicio, enum fallo fallo, const struct medida *medida,
                     char *detalle)
{
    const struct lugar *lugar = &juicio->rango->lugar;
    const char *fase = juicio->contexto.salida->fases[juicio->contexto.fase].nombre;
    free(juicio->peor.caso);
    free(juicio->peor.detalle);
    juicio->peor = (struct veredicto){fallo, .detalle = detalle, .de_una_fase = *fase};
    if (!medida) {
        juicio->peor.caso = nombrar(fase, lugar->medida);
        return;
    }
    const struct serie *serie = serie_de(juicio->contexto.salida, medida);
    char *nombre = componer("%s%s%s%s", lugar->selector.delta ? "Δ" : "", serie->sujeto,
                            *serie->sujeto ? "." : "", serie->clave);
    juicio->peor.caso = con_su_valor(nombrar(fase, nombre), medida, lugar->selector.delta);
    free(nombre);
}

static void calcular_limites(struct juicio *juicio)
{
    const struct rango *rango = juicio->rango;
    struct contexto *contexto = &juicio->contexto;
    *contexto->carencia = '\0';
    juicio->bajo = rango->minimo ? redondear(evaluar(rango->minimo, contexto)) : -INFINITY;
    if (!*contexto->carencia)
        juicio->alto = rango->maximo ? redondear(evaluar(rango->maximo, contexto)) : INFINITY;
}

static bool cumple(const struct juicio *juicio, const struct medida *medida)
{
    bool delta = juicio->rango->lugar.selector.delta;
    if (juicio->rango->texto) {
        char *dado = llano(ESCRITO(medida, delta)), *esperado = llano(juicio->rango->texto);
        bool coinciden = igual(dado, esperado);
        free(dado);
        free(esperado);
        return coinciden;
    }
    double factor = factor_de(&juicio->contexto, medida, delta);
    double valor = valor_de(medida, delta) * factor;
    if (factor != 1)
        valor = redondear(valor);
    return factor != 0 && valor >= juicio->bajo && valor <= juicio->alto;
}

static void escribir_limites(FILE *frase, const struct juicio *juicio)
{
    const char *bajo = NUMERO(juicio->bajo), *alto = NUMERO(juicio->alto);
    if (juicio->rango->texto)
        fputs(juicio->rango->texto, frase);
    else if (juicio->bajo == juicio->alto)
        fputs(bajo, frase);
    else if (!juicio->rango->maximo)
        fprintf(frase, "al menos %s", bajo);
    else if (!juicio->rango->minimo)
        fprintf(frase, "como mucho %s", alto);
    else
        fprintf(frase, "de %s a %s", bajo, alto);
}

static char *explicar(const struct juicio *juicio, const struct medida *medida)
{
    const struct rango *rango = juicio->rango;
    const char *unidad = unidad_de(juicio->contexto.rangos, rango->lugar.selector.clave);
    struct contenido detalle;
    FILE *frase = escribir_en(&detalle);
    fputs("; se esperaba ", frase);
    escribir_limites(frase, juicio);
    if (!rango->texto && factor_de(&juicio->contexto, medida, rango->lugar.selector.delta) != 1)
        fprintf(frase, *unidad ? " %s" : ", sin unidad%s", unidad);
    fprintf(frase, ". %s", rango->motivo);
    if (juicio->bajo > juicio->alto)
        fprintf(frase, " (El mínimo supera al máximo: línea %ld de los rangos.)", rango->linea);
    fclose(frase);
    return detalle.bytes;
}

static void juzgar_fase(struct juicio *juicio)
{
    const struct contexto *contexto = &juicio->contexto;
    const struct selector *selector = &juicio->rango->lugar.selector;
    const struct medida *medida = buscar(contexto->salida, contexto->fase, selector, NULL);
    if (!medida)
        condenar(juicio, FALTA, NULL, copiar(": la medida no aparece"));
    calcular_limites(juicio);
    for (; medida && juicio->peor.fallo != MAL;
         medida = buscar(contexto->salida, contexto->fase, selector, medida)) {
        juicio->ultima = medida;
        juicio->casos++;
        if (*medida->valor != '"' && isnan(valor_de(medida, selector->delta)))
            condenar(juicio, FALTA, medida,
                     componer(": %s", *medida->causa ? medida->causa : "sin causa"));
        else if (*contexto->carencia)
            condenar(juicio, FALTA, medida,
                     componer(": %s (línea %ld de los rangos)", contexto->carencia,
                              juicio->rango->linea));
        else if (!cumple(juicio, medida))
            condenar(juicio, MAL, medida, explicar(juicio, medida));
    }
}

static struct veredicto juzgar_rango(const struct rango *rango, struct contexto contexto)
{
    const struct lugar *lugar = &rango->lugar;
    struct juicio juicio = {rango, contexto, .peor.fallo = BIEN};
    for (size_t i = *lugar->fase ? 1 : 0; i < contexto.salida->n_fases; i++) {
        juicio.contexto.fase = i;
        if (juicio.peor.fallo != MAL &&
            casa(lugar->fase_llana, contexto.salida->fases[i].nombre_llano))
            juzgar_fase(&juicio);
    }
    if (juicio.peor.fallo != BIEN)
        return juicio.peor;

    char *nombre = nombrar(lugar->fase, lugar->medida);
    if (juicio.casos == 0)
        return (struct veredicto){FALTA, nombre, .detalle = copiar(": la fase no aparece")};
    if (juicio.casos == 1)
        return (struct veredicto){
            BIEN, .caso = con_su_valor(nombre, juicio.ultima, lugar->selector.delta)};
    char *caso = componer("%s, en los %zu casos", nombre, juicio.casos);
    free(nombre);
    return (struct veredicto){BIEN, .caso = caso};
}

/* Lo que el informe dice de esa capacidad, o NULL. */
static const struct medida *sonda(const struct lectura *entorno, char *capacidad)
{
    char cualquiera[] = "*";
    struct selector selector = {.sujeto = cualquiera, .clave = capacidad};
    return buscar(entorno, buscar_fase(entorno, "capacidades"), &selector, NULL);
}

/* Por qué esta máquina no puede mostrar la fila, o NULL. Da también una capacidad desconocida. */
static char *excusa(const struct rango *rango, const struct lectura *entorno, char **desconocida)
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
    free(lista);
    return motivo;
}

static struct veredicto juzgar_u_omitir(const struct rango *rango, const struct lectura *entorno,
                                        struct contexto contexto)
{
    char *desconocida, *motivo = excusa(rango, entorno, &desconocida);
    struct veredicto veredicto = {OMITIDA, .detalle = motivo};
    if (motivo)
        veredicto.caso = nombrar(rango->lugar.fase, rango->lugar.medida);
    else
        veredicto = juzgar_rango(rango, contexto);

    /* No es un error: un informe antiguo no trae las sondas que se añadieron después. */
    if (veredicto.fallo == MAL && desconocida && entorno->n_medidas) {
        char *detalle = veredicto.detalle;
        veredicto.detalle =
            componer("%s (El informe del entorno no conoce «%s».)", detalle, desconocida);
        free(detalle);
    }
    free(desconocida);
    return veredicto;
}

bool juzgar(const struct rangos *rangos, const struct lectura *entorno,
            const struct lectura *salida, const char *origen, struct veredictos *veredictos)
{
    if (salida->repetida)
        return quejarse("%s: la fase «%s» sale dos veces; ¿hay dos ejecuciones en el archivo?",
                        origen, salida->repetida);
    bool alguna = false;
    for (size_t i = 0; i < rangos->n_filas; i++) {
        struct contexto contexto = {.rangos = rangos, .salida = salida};
        struct veredicto veredicto = juzgar_u_omitir(&rangos->filas[i], entorno, contexto);
        alguna |= veredicto.fallo != OMITIDA;
        dictar(veredictos, veredicto);
    }
    if (alguna && !salida->completa)
        dictar(veredictos, (struct veredicto){FALTA, copiar("FIN"),
                                              .detalle = copiar(": la salida está cortada")});
    return true;
}

bool entorno_basta(const struct rangos *rangos, const struct lectura *entorno)
{
    bool basta = true;
    for (size_t i = 0; i < rangos->n_filas; i++) {
        char *desconocida;
        free(excusa(&rangos->filas[i], entorno, &desconocida));
        basta = basta && !desconocida;
        free(desconocida);
    }
    return basta;
}
