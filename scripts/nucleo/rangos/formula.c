/*
 * Un descenso recursivo. Las tres primeras reglas solo difieren en la precedencia de sus signos:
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
#include "base/texto.h"

#include <stdlib.h>

/* Los dos límites acotan la recursión, y lo que cuesta evaluar una fórmula. */
enum { MAX_CARACTERES = 500, MAX_NODOS = 2000 };

const struct signo NOTACION[OPERACIONES] = {
    [SUMA] = {"+", DE_SUMA, 0},
    [RESTA] = {"-", DE_SUMA, 0},
    [PRODUCTO] = {"*", DE_PRODUCTO, 0},
    [COCIENTE] = {"/", DE_PRODUCTO, 0},
    [MENOR] = {"<", DE_COMPARACION, 0},
    [MAYOR] = {">", DE_COMPARACION, 0},
    [IGUAL] = {"==", DE_COMPARACION, 0},
    [MINIMO] = {"min", DE_FUNCION, 2},
    [MAXIMO] = {"max", DE_FUNCION, 2},
    [ENTERO] = {"entero", DE_FUNCION, 1},
    [TECHO] = {"techo", DE_FUNCION, 1},
    [POTENCIA2] = {"potencia2", DE_FUNCION, 1},
    [DADO] = {"dado", DE_FUNCION, 2},
    [TOTAL] = {"suma", DE_FUNCION, 1},
    [LA_MAYOR] = {"mayor", DE_FUNCION, 1},
    [DISTINTOS] = {"distintos", DE_FUNCION, 1},
};

struct analisis {
    const char *resto;
    const struct definicion *definiciones;
    size_t n_definiciones;
    bool mal_escrita;
    const char *ambiguo; /* un número como 32.768 */
};

static const struct formula *expresion(struct analisis *analisis, enum precedencia precedencia);

static struct formula *nodo(enum operacion operacion, const struct formula *a,
                            const struct formula *b)
{
    struct formula *formula = pedir(1, sizeof *formula);
    *formula = (struct formula){operacion, a, b, .depende = a ? a->depende : DE_NADA};
    if (b && b->depende > formula->depende)
        formula->depende = b->depende;
    formula->nodos = 1 + (a ? a->nodos : 0) + (b ? b->nodos : 0);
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
    analisis->mal_escrita |= bytes == 0;
    return pieza;
}

static const struct formula *constante(struct analisis *analisis)
{
    const char *pieza = tomar(analisis, medir_numero(analisis->resto));
    size_t enteros = strspn(pieza, DIGITOS);
    if (*pieza != '0' && enteros <= 3 && strlen(pieza) == enteros + strlen(".000"))
        analisis->ambiguo = pieza;
    struct formula *formula = nodo(CONSTANTE, NULL, NULL);
    formula->constante = strtod(pieza, NULL);
    return formula;
}

/* {sujeto.clave}, {.clave} o {fase > sujeto.clave} */
static const struct formula *medida(struct analisis *analisis)
{
    struct formula *formula = nodo(MEDIDA, NULL, NULL);
    formula->nombre = tomar(analisis, strcspn(analisis->resto, "{}"));
    esperar(analisis, "}");

    char *nombre = copiar(formula->nombre);
    if (strchr(nombre, '>'))
        formula->fase = allanar(separar(&nombre, ">"));
    formula->selector = selector_de(recortar(nombre));
    bool del_sujeto = strchr(nombre, '.') && !*formula->selector.sujeto;
    formula->depende = del_sujeto ? DEL_SUJETO : DE_UNA_MEDIDA;
    return formula;
}

/* Letras latinas, con sus tildes: un «−» tipográfico no pasa por parte de un nombre. */
static size_t medir_nombre(const char *texto)
{
    size_t n = strspn(texto, LETRAS DIGITOS "_");
    while (texto[n] == '\xC3' && texto[n + 1])
        n += 2 + strspn(texto + n + 2, LETRAS DIGITOS "_");
    return n;
}

static const struct formula *funcion(struct analisis *analisis, enum operacion operacion)
{
    const struct formula *a = expresion(analisis, DE_COMPARACION), *b = NULL;
    if (NOTACION[operacion].argumentos == 2) {
        esperar(analisis, ",");
        b = expresion(analisis, DE_COMPARACION);
    }
    esperar(analisis, ")");
    analisis->mal_escrita |= operacion >= TOTAL && a->operacion != MEDIDA;
    return nodo(operacion, a, b);
}

static const struct formula *con_nombre(struct analisis *analisis)
{
    const char *nombre = allanar(tomar(analisis, medir_nombre(analisis->resto)));
    for (enum operacion cual = MINIMO; cual < OPERACIONES; cual++)
        if (igual(nombre, NOTACION[cual].texto) && viene(analisis, "("))
            return funcion(analisis, cual);
    for (size_t i = 0; i < analisis->n_definiciones; i++)
        if (igual(nombre, analisis->definiciones[i].nombre))
            return analisis->definiciones[i].formula;
    struct formula *formula = nodo(PARAMETRO, NULL, NULL);
    formula->nombre = nombre;
    formula->depende = DE_UN_PARAMETRO;
    return formula;
}

static const struct formula *factor(struct analisis *analisis)
{
    if (viene(analisis, "-"))
        return nodo(RESTA, nodo(CONSTANTE, NULL, NULL), factor(analisis));
    if (viene(analisis, "(")) {
        const struct formula *dentro = expresion(analisis, DE_COMPARACION);
        esperar(analisis, ")");
        return dentro;
    }
    if (viene(analisis, "{"))
        return medida(analisis);
    return medir_numero(analisis->resto) ? constante(analisis) : con_nombre(analisis);
}

static bool viene_un_signo(struct analisis *analisis, enum precedencia precedencia,
                           enum operacion *cual)
{
    for (*cual = SUMA; *cual <= IGUAL; (*cual)++)
        if (NOTACION[*cual].precedencia == precedencia && viene(analisis, NOTACION[*cual].texto))
            return true;
    return false;
}

static const struct formula *expresion(struct analisis *analisis, enum precedencia precedencia)
{
    if (precedencia == DE_FACTOR)
        return factor(analisis);
    const struct formula *formula = expresion(analisis, precedencia + 1);
    for (enum operacion cual; viene_un_signo(analisis, precedencia, &cual);) {
        formula = nodo(cual, formula, expresion(analisis, precedencia + 1));
        if (precedencia == DE_COMPARACION) /* «1 < x < 3» no diría lo que parece */
            break;
    }
    return formula;
}

const struct formula *formula_leer(const char *texto, const struct definicion *definiciones,
                                   size_t n)
{
    if (strlen(texto) > MAX_CARACTERES) {
        quejarse("la fórmula pasa de %d caracteres", MAX_CARACTERES);
        return NULL;
    }
    struct analisis analisis = {texto, definiciones, .n_definiciones = n};
    const struct formula *formula = expresion(&analisis, DE_COMPARACION);
    if (analisis.ambiguo)
        quejarse("«%s» es ambiguo: los miles van sin punto; si son decimales, añade un 0",
                 analisis.ambiguo);
    else if (analisis.mal_escrita || *analisis.resto)
        quejarse("la fórmula «%s» está mal escrita", texto);
    else if (formula->nodos > MAX_NODOS)
        quejarse("con sus definiciones, la fórmula pasa de %d términos y signos", MAX_NODOS);
    else
        return formula;
    return NULL;
}
