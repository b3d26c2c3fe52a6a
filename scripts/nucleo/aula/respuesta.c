#include "respuesta.h"
#include "base/texto.h"
#include "nucleo/rangos/evaluar.h"

#include <math.h>
#include <stdlib.h>

#define PRIMER_GRUPO "^[1-9][0-9]{0,2}"
#define CIFRAS DIGITOS "., "
#define OPERADORES "+-*/()"
#define NO_ENTIENDO                                                                                \
    "No lo entiendo. Escribe un número o una cuenta: «32 768», «1,5 MiB» o «56+1024*16»."

enum { MAX_CIFRAS = 20 };

/* Lo que llega al copiar de un documento, y lo que se teclea en su lugar. */
static const char *const TIPOGRAFICOS[][2] = {
    {"\u202F", " "}, {"−", "-"}, {"×", "*"}, {"·", "*"}, {"÷", "/"}};

/* Cómo agrupa la gente los miles, y qué deja entonces para los decimales. */
static const struct {
    const char *forma, *separador;
} MILES[] = {{PRIMER_GRUPO "( [0-9]{3})+([.,][0-9]+)?$", " "},
             {PRIMER_GRUPO "(\\.[0-9]{3})+(,[0-9]+)?$", "."},
             {PRIMER_GRUPO "(,[0-9]{3})+(\\.[0-9]+)?$", ","}};

static bool leer_cifras(const char *cifras, double *valor)
{
    if (cumple_regex(PRIMER_GRUPO "[.,][0-9]{3}$", cifras))
        return quejarse(
            "«%s» es ambiguo: ¿miles o decimales? Escribe los miles sin separador, o "
            "con un espacio.",
            cifras);
    for (size_t i = 0; i < CUANTOS(MILES); i++) {
        if (cumple_regex(MILES[i].forma, cifras)) {
            cifras = cambiar(cifras, MILES[i].separador, "");
            break;
        }
    }
    cifras = cambiar(cifras, ",", ".");
    *valor = strtod(cifras, NULL);
    return (es_numero(cifras) && strlen(cifras) <= MAX_CIFRAS) || quejarse(NO_ENTIENDO);
}

static bool leer_unidad(const char *dada, const char *unidad, double *factor)
{
    *factor = es_tamano(dada) ? equivale(dada, unidad) : 0;
    if (*factor != 0)
        return true;
    if (cumple_regex("^[mg]b?$", dada))
        return quejarse("Esa unidad es ambigua: ¿de 1000 o de 1024? Usa KiB, MiB o GiB.");
    *factor = 1;
    const char *pedida = llano(unidad);
    return !*dada || igual(dada, pedida) || igual(componer("%ss", dada), pedida) ||
           quejarse("Escribe solo un número, o una cuenta con + - * / y paréntesis, en %s.",
                    unidad);
}

/* La cuenta con sus números como los lee una fórmula: sin miles, y con punto decimal. */
static char *como_formula(const char *cuenta)
{
    struct contenido formula;
    FILE *texto = escribir_en(&formula);
    bool vale = true;
    for (cuenta += *cuenta == '+'; vale && *cuenta;) {
        if (strchr(OPERADORES " ", *cuenta)) {
            fputc(*cuenta++, texto);
            continue;
        }
        size_t bytes = strspn(cuenta, CIFRAS);
        double numero = 0;
        vale = leer_cifras(recortar(componer("%.*s", (int)bytes, cuenta)), &numero);
        fprintf(texto, "%.12f", numero);
        cuenta += bytes;
    }
    fclose(texto);
    return vale ? formula.bytes : NULL;
}

static bool calcular(const char *texto, double *valor)
{
    const struct formula *formula = formula_leer(texto, NULL, 0);
    if (!formula)
        return quejarse(NO_ENTIENDO);
    struct contexto contexto = {0}; /* solo hay números, así que no consulta ninguna salida */
    *valor = evaluar(formula, &contexto);
    if (contexto.falta)
        return quejarse("Esa cuenta divide entre cero.");
    return fabs(*valor) < pow(10, MAX_CIFRAS) || quejarse("Esa cuenta da un número enorme.");
}

bool leer_respuesta(const char *tecleada, const char *unidad, double *valor)
{
    for (size_t i = 0; i < CUANTOS(TIPOGRAFICOS); i++)
        tecleada = cambiar(tecleada, TIPOGRAFICOS[i][0], TIPOGRAFICOS[i][1]);
    const char *texto = allanar(limpiar(copiar(tecleada)));
    size_t bytes = strspn(texto, CIFRAS OPERADORES);
    const char *cuenta = recortar(componer("%.*s", (int)bytes, texto));
    const char *formula = como_formula(cuenta);
    double factor = 1;
    if (!formula || !calcular(formula, valor) || !leer_unidad(texto + bytes, unidad, &factor))
        return false;
    /* En «512 + 2 MiB», la unidad puede ser de toda la suma o solo del 2. */
    if (factor != 1 && cumple_regex("[0-9)] ?[+-][^)]*$", cuenta))
        return quejarse(
            "Es ambiguo: si la unidad es de toda la suma, pon la suma entre paréntesis.");
    *valor *= factor;
    return true;
}
