#include "evaluar.h"
#include "base/texto.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

double factor_de(const struct contexto *contexto, const struct medida *medida, bool delta)
{
    const char *clave = serie_de(contexto->salida, medida)->clave_llana;
    const char *unidad = unidad_de(contexto->rangos, clave);
    if (!unidad)
        return 1;
    if (delta && equivale((medida - medida->atras)->unidad, unidad) == 0)
        return 0;
    return equivale(medida->unidad, unidad);
}

double valor_de_la_medida(const struct contexto *contexto, const struct medida *medida, bool delta)
{
    double factor = medida ? factor_de(contexto, medida, delta) : 0;
    return factor != 0 ? valor_de(medida, delta) * factor : NAN;
}

/* Uno sin unidad, como «página: 4096», se da por escrito en la de los rangos. */
double valor_del_parametro(const struct rangos *rangos, const struct parametro *parametro)
{
    const char *unidad = unidad_de(rangos, parametro->nombre_llano);
    double factor = unidad && *parametro->unidad ? equivale(parametro->unidad, unidad) : 1;
    return factor != 0 ? strtod(parametro->valor, NULL) * factor : NAN;
}

static double parametro(const char *nombre, const struct contexto *contexto)
{
    if (contexto->correcta && igual(nombre, "correcta"))
        return *contexto->correcta;
    const struct parametro *dado = buscar_parametro(contexto->salida, nombre);
    return dado ? valor_del_parametro(contexto->rangos, dado) : NAN;
}

/* {#}, {Δ#} y {.#}: el número que hay en el nombre de la fase, su cambio, y el del sujeto. */
static double del_nombre(const struct formula *formula, const struct contexto *contexto,
                         size_t fase)
{
    const struct lectura *salida = contexto->salida;
    if (formula->depende == DEL_SUJETO)
        return contexto->medida ? primer_numero(serie_de(salida, contexto->medida)->sujeto) : NAN;
    if (fase == NINGUNO || fase == 0)
        return NAN;
    double anterior = formula->selector.delta ? salida->fases[fase - 1].numero : 0;
    return salida->fases[fase].numero - anterior;
}

static double medida(const struct formula *formula, const struct contexto *contexto)
{
    const struct lectura *salida = contexto->salida;
    size_t fase = formula->fase ? buscar_fase(salida, formula->fase) : contexto->fase;
    struct selector selector = formula->selector;
    if (igual(selector.clave, "#"))
        return del_nombre(formula, contexto, fase);

    bool del_sujeto = formula->depende == DEL_SUJETO && contexto->medida;
    if (del_sujeto)
        selector.sujeto = serie_de(salida, contexto->medida)->sujeto_llano;
    const struct medida *citada = del_sujeto && !formula->fase
                                      ? buscar_vecina(salida, fase, &selector, contexto->medida)
                                      : buscar(salida, fase, &selector, NULL);
    return valor_de_la_medida(contexto, citada, selector.delta);
}

/* suma, mayor y distintos({…}), de todo lo que casa y no es NA. Aquí la fase admite comodines. */
static double reunir(const struct formula *formula, const struct contexto *contexto)
{
    const struct lectura *salida = contexto->salida;
    const struct formula *cuales = formula->a;
    size_t desde = cuales->fase ? 1 : contexto->fase,
           hasta = cuales->fase ? salida->n_fases : desde + 1;
    double total = NAN;
    struct indice vistos = {0};
    for (size_t fase = desde; fase < hasta; fase++) {
        if (cuales->fase && !cumple_patron(cuales->fase, salida->fases[fase].nombre_llano))
            continue;
        for (const struct medida *m = NULL; (m = buscar(salida, fase, &cuales->selector, m));) {
            double valor = valor_de_la_medida(contexto, m, cuales->selector.delta);
            if (formula->operacion == DISTINTOS && !igual(m->valor, "NA"))
                indice_anotar(&vistos, m->valor);
            if (formula->operacion == LA_MAYOR || isnan(total) || isnan(valor))
                total = fmax(total, valor); /* entre un NAN y un número, da el número */
            else
                total += valor;
        }
    }
    return vistos.n ? (double)vistos.n : total;
}

static double potencia_de_dos(double x)
{
    double potencia = 1;
    while (potencia < x && potencia < 0x1p64)
        potencia *= 2;
    return potencia;
}

static double operar(enum operacion operacion, double a, double b)
{
    switch (operacion) {
    case SUMA:
        return a + b;
    case RESTA:
        return a - b;
    case PRODUCTO:
        return a * b;
    case COCIENTE:
        return b != 0 ? a / b : NAN;
    case MENOR:
        return a < b;
    case MAYOR:
        return a > b;
    case IGUAL:
        return a == b;
    case MINIMO:
        return fmin(a, b);
    case MAXIMO:
        return fmax(a, b);
    case ENTERO:
        return trunc(a);
    case TECHO:
        return ceil(a);
    case POTENCIA2:
        return potencia_de_dos(a);
    default:
        abort();
    }
}

static double calcular(const struct formula *formula, struct contexto *contexto)
{
    double valor;
    if (formula->operacion == CONSTANTE) {
        valor = formula->constante;
    } else if (formula->operacion == PARAMETRO) {
        valor = parametro(formula->nombre, contexto);
    } else if (formula->operacion == MEDIDA) {
        valor = medida(formula, contexto);
    } else if (formula->operacion >= TOTAL) {
        valor = reunir(formula, contexto);
    } else if (formula->operacion == DADO) {
        struct contexto tanteo = *contexto;
        valor = evaluar(formula->a, &tanteo);
        if (tanteo.falta)
            valor = calcular(formula->b, contexto);
    } else {
        double a = calcular(formula->a, contexto);
        valor = operar(formula->operacion, a, formula->b ? calcular(formula->b, contexto) : 0);
    }
    if (isnan(valor) && !contexto->falta)
        contexto->falta = formula;
    return valor;
}

double evaluar(const struct formula *formula, struct contexto *contexto)
{
    contexto->falta = NULL;
    return calcular(formula, contexto);
}

const char *lo_que_falta(const struct contexto *contexto)
{
    const struct formula *falta = contexto->falta;
    if (falta->operacion >= TOTAL)
        falta = falta->a;
    if (falta->operacion == MEDIDA)
        return componer("la salida no da «%s»", falta->nombre);
    if (falta->operacion != PARAMETRO)
        return falta->operacion == COCIENTE ? "la fórmula divide entre cero"
                                            : "la fórmula desborda";
    bool lo_da = buscar_parametro(contexto->salida, falta->nombre);
    return componer("la salida %s el parámetro «%s»", lo_da ? "da en otra unidad" : "no da",
                    falta->nombre);
}

struct limites limites_de(const struct rango *rango, struct contexto *contexto)
{
    struct limites limites = {-INFINITY, INFINITY};
    contexto->falta = NULL;
    if (rango->minimo)
        limites.bajo = redondear(calcular(rango->minimo, contexto));
    if (rango->maximo)
        limites.alto = redondear(calcular(rango->maximo, contexto));
    return limites;
}

/* Pasado 2^53, un double ya redondea los enteros: eso no es un error del laboratorio. */
bool entre(double valor, struct limites limites)
{
    double redondeo = 4 * DBL_EPSILON * fabs(valor);
    return valor + redondeo >= limites.bajo && valor - redondeo <= limites.alto;
}
