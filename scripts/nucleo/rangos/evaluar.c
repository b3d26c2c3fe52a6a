#include "evaluar.h"
#include "base/texto.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static double carecer(struct contexto *contexto, const char *frase, const char *nombre)
{
    if (!*contexto->carencia)
        snprintf(contexto->carencia, sizeof contexto->carencia, nombre ? "%s «%s»" : "%s", frase,
                 nombre);
    return 1;
}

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

/* Uno sin unidad, como «página: 4096», se da por escrito en la de los rangos. */
double valor_del_parametro(const struct rangos *rangos, const struct parametro *parametro)
{
    const char *unidad = unidad_de(rangos, parametro->nombre_llano);
    double factor = unidad && *parametro->unidad ? equivale(parametro->unidad, unidad) : 1;
    return factor != 0 ? strtod(parametro->valor, NULL) * factor : NAN;
}

static double parametro(const char *nombre, struct contexto *contexto)
{
    if (contexto->correcta && igual(nombre, "correcta"))
        return *contexto->correcta;
    const struct parametro *dado = buscar_parametro(contexto->salida, nombre);
    contexto->falta_un_parametro |= !dado;
    if (!dado)
        return carecer(contexto, "la salida no da el parámetro", nombre);
    double valor = valor_del_parametro(contexto->rangos, dado);
    if (isnan(valor))
        return carecer(contexto, "la salida da en otra unidad el parámetro", nombre);
    return valor;
}

/* {#}, {Δ#} y {.#}: el número que hay en el nombre de la fase, su cambio, y el del sujeto. */
static double del_nombre(const struct formula *formula, const struct contexto *contexto,
                         size_t fase)
{
    const struct lectura *salida = contexto->salida;
    if (formula->del_sujeto)
        return contexto->medida ? primer_numero(serie_de(salida, contexto->medida)->sujeto) : NAN;
    if (fase == NINGUNO || fase == 0)
        return NAN;
    double anterior = formula->selector.delta ? salida->fases[fase - 1].numero : 0;
    return salida->fases[fase].numero - anterior;
}

/* NAN si no es un número, o si es de otra clase. */
static double convertida(const struct contexto *contexto, const struct medida *medida, bool delta)
{
    double factor = medida ? factor_de(contexto, medida, delta) : 0;
    return factor != 0 ? valor_de(medida, delta) * factor : NAN;
}

static double medida(const struct formula *formula, struct contexto *contexto)
{
    const struct lectura *salida = contexto->salida;
    size_t fase = formula->fase ? buscar_fase(salida, formula->fase) : contexto->fase;
    struct selector selector = formula->selector;
    if (formula->del_sujeto && contexto->medida)
        selector.sujeto = serie_de(salida, contexto->medida)->sujeto_llano;

    double valor;
    if (igual(selector.clave, "#"))
        valor = del_nombre(formula, contexto, fase);
    else if (formula->del_sujeto && contexto->medida && !formula->fase)
        valor = convertida(contexto, buscar_vecina(salida, fase, &selector, contexto->medida),
                           selector.delta);
    else
        valor = convertida(contexto, buscar(salida, fase, &selector, NULL), selector.delta);
    return isnan(valor) ? carecer(contexto, "la salida no da", formula->nombre) : valor;
}

/* suma, mayor y distintos({…}), de todo lo que casa y no es NA. Aquí la fase admite comodines. */
static double reunir(const struct formula *formula, struct contexto *contexto)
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
            double valor = convertida(contexto, m, cuales->selector.delta);
            if (formula->operacion == DISTINTOS && !igual(m->valor, "NA"))
                indice_anotar(&vistos, m->valor);
            if (formula->operacion == LA_MAYOR || isnan(total) || isnan(valor))
                total = fmax(total, valor); /* entre un NAN y un número, da el número */
            else
                total += valor;
        }
    }
    if (vistos.n)
        total = (double)vistos.n;
    indice_liberar(&vistos);
    return isnan(total) ? carecer(contexto, "la salida no da", cuales->nombre) : total;
}

static double potencia_de_dos(double x)
{
    double potencia = 1;
    while (potencia < x && potencia < 0x1p64)
        potencia *= 2;
    return potencia;
}

static double operar(enum operacion operacion, double a, double b, struct contexto *contexto)
{
    switch (operacion) {
    case SUMA:
        return a + b;
    case RESTA:
        return a - b;
    case PRODUCTO:
        return a * b;
    case COCIENTE:
        return b != 0 ? a / b : carecer(contexto, "la fórmula divide entre cero", NULL);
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

static double calcular(const struct formula *formula, struct contexto *contexto);

/* dado(a, b) es a, si la salida lo da; si no, b. */
static double si_se_da(const struct formula *formula, struct contexto *contexto)
{
    struct contexto tanteo = *contexto;
    double valor = evaluar(formula->a, &tanteo);
    return *tanteo.carencia ? calcular(formula->b, contexto) : valor;
}

static double calcular(const struct formula *formula, struct contexto *contexto)
{
    switch (formula->operacion) {
    case CONSTANTE:
        return formula->constante;
    case PARAMETRO:
        return parametro(formula->nombre, contexto);
    case MEDIDA:
        return medida(formula, contexto);
    case TOTAL:
    case LA_MAYOR:
    case DISTINTOS:
        return reunir(formula, contexto);
    case DADO:
        return si_se_da(formula, contexto);
    default:
        break;
    }
    double a = calcular(formula->a, contexto);
    double b = formula->b ? calcular(formula->b, contexto) : 0;
    return operar(formula->operacion, a, b, contexto);
}

double evaluar(const struct formula *formula, struct contexto *contexto)
{
    *contexto->carencia = '\0';
    contexto->falta_un_parametro = false;
    return calcular(formula, contexto);
}

struct limites limites_de(const struct rango *rango, struct contexto *contexto)
{
    struct limites limites = {-INFINITY, INFINITY};
    *contexto->carencia = '\0';
    if (rango->minimo)
        limites.bajo = redondear(evaluar(rango->minimo, contexto));
    if (rango->maximo && !*contexto->carencia)
        limites.alto = redondear(evaluar(rango->maximo, contexto));
    return limites;
}

/* Pasado 2^53, un double ya redondea los enteros: eso no es un error del laboratorio. */
bool entre(double valor, struct limites limites)
{
    double redondeo = 4 * DBL_EPSILON * fabs(valor);
    return valor + redondeo >= limites.bajo && valor - redondeo <= limites.alto;
}
