/*
 * Un descenso recursivo, con una función por regla:
 *
 *     comparación = suma [("<" | ">" | "==") suma]
 *     suma        = producto {("+" | "-") producto}
 *     producto    = factor {("*" | "/") factor}
 *     factor      = "-" factor | "(" comparación ")" | número | "{" medida "}"
 *                 | función "(" comparación ["," comparación] ")" | definición | parámetro
 *
 * Tras un error se sigue como si nada, y al final se mira si lo hubo.
 */
#include "formula.h"
#include "base/avisos.h"
#include "base/texto.h"

#include <stdlib.h>
#include <string.h>

/* En caracteres, tal cual y con sus definiciones puestas. También limitan la recursión. */
enum { MAX_FORMULA = 500, MAX_DESPLEGADA = 2000 };

static const struct funcion {
    const char *nombre;
    enum operacion operacion;
    int argumentos;
} FUNCIONES[] = {{"min", MINIMO, 2},     {"max", MAXIMO, 2},          {"entero", ENTERO, 1},
                 {"techo", TECHO, 1},    {"potencia2", POTENCIA2, 1}, {"suma", TOTAL, 1},
                 {"mayor", LA_MAYOR, 1}, {"dado", DADO, 2},           {"distintos", DISTINTOS, 1}};

struct analisis {
    const char *resto;
    const struct definicion *definiciones;
    size_t n_definiciones, desplegada;
    bool mal_escrita, ambigua;
};

static struct formula *comparacion(struct analisis *analisis);

static struct formula *nodo(enum operacion operacion, struct formula *a, struct formula *b)
{
    struct formula *formula = pedir(1, sizeof *formula);
    *formula = (struct formula){.operacion = operacion, .a = a, .b = b};
    return formula;
}

static bool viene(struct analisis *analisis, const char *signo)
{
    analisis->resto += strspn(analisis->resto, " ");
    if (!empieza(analisis->resto, signo))
        return false;
    analisis->resto += strlen(signo);
    return true;
}

static void esperar(struct analisis *analisis, const char *signo)
{
    if (!viene(analisis, signo))
        analisis->mal_escrita = true;
}

static char *tomar(struct analisis *analisis, size_t bytes)
{
    char *pieza = componer("%.*s", (int)bytes, analisis->resto);
    analisis->resto += bytes;
    return pieza;
}

static struct formula *constante(struct analisis *analisis)
{
    char *pieza = tomar(analisis, medir_numero(analisis->resto));
    size_t enteros = strspn(pieza, DIGITOS);
    if (*pieza != '0' && enteros <= 3 && strlen(pieza) == enteros + 4 && !analisis->ambigua) {
        quejarse("«%s» es ambiguo: los miles van sin punto; si son decimales, añade un 0", pieza);
        analisis->ambigua = true;
    }
    struct formula *formula = nodo(CONSTANTE, NULL, NULL);
    formula->constante = strtod(pieza, NULL);
    soltar(pieza);
    return formula;
}

/* {sujeto.clave}, {.clave} o {fase > sujeto.clave} */
static struct formula *medida(struct analisis *analisis)
{
    struct formula *formula = nodo(MEDIDA, NULL, NULL);
    formula->nombre = tomar(analisis, strcspn(analisis->resto, "{}"));
    analisis->mal_escrita |= !*formula->nombre;
    esperar(analisis, "}");

    char *copia = copiar(formula->nombre), *resto = copia, *primero = separar(&resto, ">");
    formula->fase = resto ? llano(primero) : NULL;
    const char *nombre = resto ? recortar(resto) : primero;
    struct selector selector = selector_de(nombre);
    formula->selector = selector;
    formula->del_sujeto = strchr(nombre, '.') && !*selector.sujeto;
    soltar(copia);
    return formula;
}

/* Letras latinas, con sus tildes: un «−» tipográfico no pasa por parte de un nombre. */
static size_t medir_nombre(const char *texto)
{
    size_t n = strspn(texto, LETRAS "_");
    while (texto[n] == '\xC3' && texto[n + 1])
        n += 2 + strspn(texto + n + 2, LETRAS "_");
    if (n == 0)
        return 0;
    size_t cifras = strspn(texto + n, DIGITOS);
    return cifras ? n + cifras + medir_nombre(texto + n + cifras) : n;
}

static struct formula *funcion(struct analisis *analisis, const struct funcion *cual)
{
    struct formula *formula = nodo(cual->operacion, comparacion(analisis), NULL);
    if (cual->argumentos == 2) {
        esperar(analisis, ",");
        formula->b = comparacion(analisis);
    }
    esperar(analisis, ")");
    if (cual->operacion == TOTAL || cual->operacion == LA_MAYOR || cual->operacion == DISTINTOS)
        analisis->mal_escrita |= formula->a->operacion != MEDIDA;
    return formula;
}

/* Cada definición ve solo las anteriores, así que no hay ciclos. */
static struct formula *desplegar(struct analisis *analisis, size_t cual)
{
    struct analisis dentro = *analisis;
    dentro.resto = analisis->definiciones[cual].texto;
    dentro.n_definiciones = cual;
    dentro.desplegada += strlen(dentro.resto);
    if (dentro.desplegada > MAX_DESPLEGADA)
        dentro.resto = "";
    struct formula *formula = comparacion(&dentro);
    analisis->desplegada = dentro.desplegada;
    analisis->mal_escrita = dentro.mal_escrita;
    return formula;
}

static struct formula *con_nombre(struct analisis *analisis)
{
    char *nombre = allanar(tomar(analisis, medir_nombre(analisis->resto)));
    struct formula *formula = NULL;
    for (size_t i = 0; i < CUANTOS(FUNCIONES) && !formula; i++)
        if (igual(nombre, FUNCIONES[i].nombre) && viene(analisis, "("))
            formula = funcion(analisis, &FUNCIONES[i]);
    for (size_t i = 0; i < analisis->n_definiciones && !formula; i++)
        if (igual(nombre, analisis->definiciones[i].nombre))
            formula = desplegar(analisis, i);
    if (formula) {
        soltar(nombre);
        return formula;
    }
    formula = nodo(PARAMETRO, NULL, NULL);
    formula->nombre = nombre;
    analisis->mal_escrita |= !*nombre;
    return formula;
}

static struct formula *factor(struct analisis *analisis)
{
    if (viene(analisis, "-"))
        return nodo(RESTA, nodo(CONSTANTE, NULL, NULL), factor(analisis));
    if (viene(analisis, "(")) {
        struct formula *dentro = comparacion(analisis);
        esperar(analisis, ")");
        return dentro;
    }
    if (viene(analisis, "{"))
        return medida(analisis);
    if (medir_numero(analisis->resto))
        return constante(analisis);
    return con_nombre(analisis);
}

static struct formula *producto(struct analisis *analisis)
{
    for (struct formula *formula = factor(analisis);;) {
        if (viene(analisis, "*"))
            formula = nodo(PRODUCTO, formula, factor(analisis));
        else if (viene(analisis, "/"))
            formula = nodo(COCIENTE, formula, factor(analisis));
        else
            return formula;
    }
}

static struct formula *suma(struct analisis *analisis)
{
    for (struct formula *formula = producto(analisis);;) {
        if (viene(analisis, "+"))
            formula = nodo(SUMA, formula, producto(analisis));
        else if (viene(analisis, "-"))
            formula = nodo(RESTA, formula, producto(analisis));
        else
            return formula;
    }
}

static struct formula *comparacion(struct analisis *analisis)
{
    struct formula *izquierda = suma(analisis);
    if (viene(analisis, "<"))
        return nodo(MENOR, izquierda, suma(analisis));
    if (viene(analisis, ">"))
        return nodo(MAYOR, izquierda, suma(analisis));
    if (viene(analisis, "=="))
        return nodo(IGUAL, izquierda, suma(analisis));
    return izquierda;
}

struct formula *formula_leer(const char *texto, const struct definicion *definiciones, size_t n)
{
    if (strlen(texto) > MAX_FORMULA) {
        quejarse("la fórmula pasa de %d caracteres", MAX_FORMULA);
        return NULL;
    }
    struct analisis analisis = {texto, definiciones, n, .desplegada = strlen(texto)};
    struct formula *formula = comparacion(&analisis);
    if (!analisis.ambigua && !analisis.mal_escrita && !*analisis.resto)
        return formula;
    if (analisis.desplegada > MAX_DESPLEGADA)
        quejarse("con sus definiciones, la fórmula pasa de %d caracteres", MAX_DESPLEGADA);
    else if (!analisis.ambigua)
        quejarse("la fórmula «%s» está mal escrita", texto);
    return NULL;
}

bool depende_del_sujeto(const struct formula *formula)
{
    return formula && (formula->del_sujeto || depende_del_sujeto(formula->a) ||
                       depende_del_sujeto(formula->b));
}

bool depende_de_una_medida(const struct formula *formula)
{
    return formula && (formula->selector.clave || depende_de_una_medida(formula->a) ||
                       depende_de_una_medida(formula->b));
}
