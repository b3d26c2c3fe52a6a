/*
 * Qué significa que algo suba. Una sola ejecución no distingue una fuga de un trabajo que necesita
 * esa memoria. Por eso solo es un problema lo que aún subía al detenerlo, y lo que el código del
 * usuario acumula y nunca devuelve. Lo demás es un aviso.
 */
#include "subidas.h"
#include "lenguajes.h"
#include "umbrales.h"

#include <math.h>
#include <sys/param.h>

enum { PUNTOS = 64 };

/* Con Ctrl-C, el proceso termina un momento antes de que se deje de mirar. */
bool fue_detenido(const struct registro *r, const struct proceso *p)
{
    return p->cuenta.seguia || (r->detenido && p->cuenta.hasta + PAUSA_MS >= r->duracion);
}

static bool paro_antes_del_final(const struct cuenta *c, struct subida s)
{
    return c->hasta - s.cima > MAX(PAUSA_MS, vida_de(c) / 5);
}

/* Cualquier programa carga sus datos al arrancar. */
static bool es_del_arranque(const struct cuenta *c, struct subida s)
{
    if (s.es_suyo && s.se_queda) /* puede ser una fuga que se quedó sin trabajo */
        return false;
    entero subiendo = s.cima - c->desde;
    bool paro_pronto = paro_antes_del_final(c, s) && subiendo < vida_de(c) * 2 / 5;
    return subiendo < ARRANQUE_MS && (s.tendencia.marcha == SE_LLENO || paro_pronto);
}

bool juzgar_subida(const struct registro *r, struct subida s, struct hallazgo *h)
{
    const struct cuenta *c = &h->proceso->cuenta;
    if (s.tendencia.marcha == ESTABLE || es_del_arranque(c, s))
        return false;

    bool detenido = fue_detenido(r, h->proceso);
    h->gravedad = AVISO;
    if (!s.se_queda && !detenido) {
        h->forma = SE_DEVOLVIO;
    } else if (s.tendencia.marcha != SIGUE || paro_antes_del_final(c, s)) {
        h->forma = DEJO_DE_SUBIR;
    } else {
        h->forma = detenido ? AUN_SUBIA : SE_ACUMULA;
        bool puede_ser_basura = h->tipo == CRECE && lenguaje_de(h->proceso);
        if ((detenido || s.es_suyo) && !puede_ser_basura)
            h->gravedad = PROBLEMA;
    }
    if (s.tendencia.marcha == SIGUE && s.cima - s.desde >= PAUSA_MS) {
        h->subida = s.tendencia.subida;
        h->durante = s.cima - s.desde;
    }
    return true;
}

static bool se_queda(struct valores valores, struct tendencia t)
{
    return ultimo_de(valores) > valor_en(valores, t.cima) - t.subida / 2;
}

struct subida subida_en_el_tiempo(const struct proceso *p, struct valores valores, entero minimo)
{
    struct tendencia t = tendencia_de(valores.de, valores.n, minimo);
    return (struct subida){t, p->cuenta.desde, instante_de(&p->cuenta, t.cima),
                           .se_queda = se_queda(valores, t)};
}

/* Los puntos de un dueño van de su primera petición a la última del proceso. */
static entero reloj_del_punto(const struct dueno *dueno, size_t punto)
{
    entero peticiones = MAX(dueno->proceso->sonda.reloj - dueno->nace, 0);
    return dueno->nace + peticiones * (entero)punto / (PUNTOS - 1);
}

/* La primera muestra en la que el reloj de la sonda ya había llegado a ese punto, o NINGUNO. */
static size_t muestra_del_punto(const struct dueno *dueno, size_t punto)
{
    struct valores reloj = dueno->proceso->cuenta.reloj;
    for (size_t i = 0; i < reloj.n; i++)
        if (reloj.de[i] >= reloj_del_punto(dueno, punto))
            return i;
    return NINGUNO;
}

static entero instante_del_punto(const struct dueno *dueno, size_t punto)
{
    const struct cuenta *c = &dueno->proceso->cuenta;
    size_t muestra = muestra_del_punto(dueno, punto);
    return muestra == NINGUNO ? c->hasta : instante_de(c, muestra);
}

struct subida subida_junto_a(const struct dueno *dueno, struct valores valores, entero minimo)
{
    entero puntos[PUNTOS];
    for (size_t i = 0; i < PUNTOS; i++)
        puntos[i] = valor_en(valores, muestra_del_punto(dueno, i));
    struct tendencia t = tendencia_de(puntos, PUNTOS, minimo);
    return (struct subida){t, instante_del_punto(dueno, 0), instante_del_punto(dueno, t.cima),
                           se_queda((struct valores){puntos, PUNTOS}, t), .es_suyo = true};
}

struct subida subida_del_dueno(const struct dueno *dueno, entero *maximo)
{
    entero puntos[PUNTOS];
    *maximo = 0;
    for (size_t i = 0; i < PUNTOS; i++) {
        puntos[i] = dueno_tenia(dueno, reloj_del_punto(dueno, i));
        *maximo = MAX(*maximo, puntos[i]);
    }
    /* Si tiene menos que el error del muestreo, no se puede asegurar que siga subiendo. */
    entero ruido = (entero)(DESVIACIONES * sqrt((double)*maximo * (double)dueno->peso));
    bool es_dudoso = *maximo < ruido;
    struct tendencia t = tendencia_de(puntos, PUNTOS, es_dudoso ? 1 : MAX(ruido, 1));
    if (es_dudoso && t.marcha != ESTABLE)
        t.marcha = SUBIO;
    return (struct subida){t, instante_del_punto(dueno, 0), instante_del_punto(dueno, t.cima),
                           .se_queda = dueno->al_final > *maximo / 2,
                           .es_suyo =
                               dueno->propio && (!dueno->interno || *maximo >= BASTANTE_MEMORIA)};
}
