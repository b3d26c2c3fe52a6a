#include "evaluar.h"

/* De dado(a, b), la que se usa. */
static const struct formula *la_que_vale(const struct formula *formula, struct contexto contexto)
{
    while (formula->operacion == DADO) {
        evaluar(formula->a, &contexto);
        formula = contexto.falta ? formula->b : formula->a;
    }
    return formula;
}

static const char *dato(const struct formula *formula, struct contexto contexto, bool con_numeros)
{
    bool es_parametro = formula->operacion == PARAMETRO;
    const struct parametro *dado =
        es_parametro ? buscar_parametro(contexto.salida, formula->nombre) : NULL;
    if (!con_numeros && formula->nombre)
        return dado ? dado->nombre : formula->nombre;
    const char *unidad = es_parametro ? unidad_de(contexto.rangos, formula->nombre) : NULL;
    return con_unidad(NUMERO(evaluar(formula, &contexto)), unidad ? unidad : "");
}

/* Lleva paréntesis si su precedencia es menor que la que pide su sitio. */
static const char *escrita(const struct formula *formula, struct contexto contexto,
                           bool con_numeros, enum precedencia pedida)
{
    formula = la_que_vale(formula, contexto);
    if (!formula->a || (con_numeros && formula->operacion >= TOTAL))
        return dato(formula, contexto, con_numeros);

    struct signo signo = NOTACION[formula->operacion];
    bool es_opuesto = formula->operacion == RESTA && formula->a->operacion == CONSTANTE &&
                      formula->a->constante == 0;
    enum precedencia suya = es_opuesto ? DE_PRODUCTO : signo.precedencia;
    const char *a = escrita(formula->a, contexto, con_numeros, suya);
    const char *b = formula->b ? escrita(formula->b, contexto, con_numeros, suya + 1) : "";
    if (suya == DE_FUNCION)
        return componer("%s(%s%s%s)", signo.texto, a, *b ? ", " : "", b);
    const char *enmedio = formula->operacion == PRODUCTO ? "×" : signo.texto;
    const char *texto = es_opuesto ? componer("-%s", b) : componer("%s %s %s", a, enmedio, b);
    return suya < pedida ? componer("(%s)", texto) : texto;
}

char *cuenta_de(const struct formula *formula, struct contexto contexto, const char *unidad)
{
    char *cuenta = con_unidad(NUMERO(evaluar(formula, &contexto)), unidad);
    if (la_que_vale(formula, contexto)->a)
        cuenta = componer("%s = %s", escrita(formula, contexto, true, DE_COMPARACION), cuenta);
    if (formula->depende == DE_NADA)
        return componer("%s, sean cuales sean tus números", cuenta);
    return componer("%s = %s", escrita(formula, contexto, false, DE_COMPARACION), cuenta);
}
