#include "evaluar.h"
#include "texto.h"

#include <math.h>
#include <stdlib.h>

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
    if (!dado)
        return carecer(contexto, "la salida no da el parámetro", nombre);
    double valor = valor_del_parametro(contexto->rangos, dado);
    if (isnan(valor))
        return carecer(contexto, "la salida da en otra unidad el parámetro", nombre);
    return valor;
}

static double medida(const struct formula *formula, struct contexto *contexto)
{
    size_t fase = formula->fase ? buscar_fase(contexto->salida, formula->fase) : contexto->fase;
    const struct medida *dada = buscar(contexto->salida, fase, &formula->selector, NULL);
    double valor = dada ? valor_de(dada, formula->selector.delta) : NAN;
    if (!dada || isnan(valor))
        return carecer(contexto, "la salida no da", formula->nombre);
    double factor = factor_de(contexto, dada, formula->selector.delta);
    if (factor == 0)
        return carecer(contexto, "la salida da en otra unidad", formula->nombre);
    return valor * factor;
}

static double potencia_de_dos(double x)
{
    double potencia = 1;
    while (potencia < x && potencia < 0x1p64)
        potencia *= 2;
    return potencia;
}

static double calcular(const struct formula *formula, struct contexto *contexto)
{
    double a = formula->a ? calcular(formula->a, contexto) : 0;
    double b = formula->b ? calcular(formula->b, contexto) : 0;
    switch (formula->operacion) {
    case CONSTANTE:
        return formula->constante;
    case PARAMETRO:
        return parametro(formula->nombre, contexto);
    case MEDIDA:
        return medida(formula, contexto);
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
    }
    abort();
}

double evaluar(const struct formula *formula, struct contexto *contexto)
{
    *contexto->carencia = '\0';
    return calcular(formula, contexto);
}
