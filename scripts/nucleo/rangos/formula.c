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

struct cursor {
    const char *resto;
    const struct definicion *definiciones;
    size_t n_definiciones;
    bool mal_escrita;
    const char *ambiguo; /* un número como 32.768 */
};

static const struct formula *expresion(struct cursor *cursor, enum precedencia precedencia);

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

static bool viene(struct cursor *cursor, const char *signo)
{
    cursor->resto += strspn(cursor->resto, " ");
    if (!empieza(cursor->resto, signo))
        return false;
    cursor->resto += strlen(signo);
    return true;
}

static void esperar(struct cursor *cursor, const char *signo)
{
    if (!viene(cursor, signo))
        cursor->mal_escrita = true;
}

static char *tomar(struct cursor *cursor, size_t bytes)
{
    char *pieza = componer("%.*s", (int)bytes, cursor->resto);
    cursor->resto += bytes;
    cursor->mal_escrita |= bytes == 0;
    return pieza;
}

static const struct formula *constante(struct cursor *cursor)
{
    const char *pieza = tomar(cursor, medir_numero(cursor->resto));
    size_t enteros = strspn(pieza, DIGITOS);
    if (*pieza != '0' && enteros <= 3 && strlen(pieza) == enteros + strlen(".000"))
        cursor->ambiguo = pieza;
    struct formula *formula = nodo(CONSTANTE, NULL, NULL);
    formula->constante = strtod(pieza, NULL);
    return formula;
}

/* {sujeto.clave}, {.clave} o {fase > sujeto.clave} */
static const struct formula *medida(struct cursor *cursor)
{
    struct formula *formula = nodo(MEDIDA, NULL, NULL);
    formula->nombre = tomar(cursor, strcspn(cursor->resto, "{}"));
    esperar(cursor, "}");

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

static const struct formula *funcion(struct cursor *cursor, enum operacion operacion)
{
    const struct formula *a = expresion(cursor, DE_COMPARACION), *b = NULL;
    if (NOTACION[operacion].argumentos == 2) {
        esperar(cursor, ",");
        b = expresion(cursor, DE_COMPARACION);
    }
    esperar(cursor, ")");
    cursor->mal_escrita |= operacion >= TOTAL && a->operacion != MEDIDA;
    return nodo(operacion, a, b);
}

static const struct formula *con_nombre(struct cursor *cursor)
{
    const char *nombre = allanar(tomar(cursor, medir_nombre(cursor->resto)));
    for (enum operacion cual = MINIMO; cual < OPERACIONES; cual++)
        if (igual(nombre, NOTACION[cual].texto) && viene(cursor, "("))
            return funcion(cursor, cual);
    for (size_t i = 0; i < cursor->n_definiciones; i++)
        if (igual(nombre, cursor->definiciones[i].nombre))
            return cursor->definiciones[i].formula;
    struct formula *formula = nodo(PARAMETRO, NULL, NULL);
    formula->nombre = nombre;
    formula->depende = DE_UN_PARAMETRO;
    return formula;
}

static const struct formula *factor(struct cursor *cursor)
{
    if (viene(cursor, "-"))
        return nodo(RESTA, nodo(CONSTANTE, NULL, NULL), factor(cursor));
    if (viene(cursor, "(")) {
        const struct formula *dentro = expresion(cursor, DE_COMPARACION);
        esperar(cursor, ")");
        return dentro;
    }
    if (viene(cursor, "{"))
        return medida(cursor);
    return medir_numero(cursor->resto) ? constante(cursor) : con_nombre(cursor);
}

static bool viene_un_signo(struct cursor *cursor, enum precedencia precedencia,
                           enum operacion *cual)
{
    for (*cual = SUMA; *cual <= IGUAL; (*cual)++)
        if (NOTACION[*cual].precedencia == precedencia && viene(cursor, NOTACION[*cual].texto))
            return true;
    return false;
}

static const struct formula *expresion(struct cursor *cursor, enum precedencia precedencia)
{
    if (precedencia == DE_FACTOR)
        return factor(cursor);
    const struct formula *formula = expresion(cursor, precedencia + 1);
    for (enum operacion cual; viene_un_signo(cursor, precedencia, &cual);) {
        formula = nodo(cual, formula, expresion(cursor, precedencia + 1));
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
    struct cursor cursor = {texto, definiciones, .n_definiciones = n};
    const struct formula *formula = expresion(&cursor, DE_COMPARACION);
    if (cursor.ambiguo)
        quejarse("«%s» es ambiguo: los miles van sin punto; si son decimales, añade un 0",
                 cursor.ambiguo);
    else if (cursor.mal_escrita || *cursor.resto)
        quejarse("la fórmula «%s» está mal escrita", texto);
    else if (formula->nodos > MAX_NODOS)
        quejarse("con sus definiciones, la fórmula pasa de %d términos y signos", MAX_NODOS);
    else
        return formula;
    return NULL;
}
