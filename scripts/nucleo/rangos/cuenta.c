#include "cuenta.h"

enum { SUELTO, COMPARANDO, SUMANDO, FACTOR }; /* cuánto ata cada signo */

static const struct {
    const char *signo;
    int fuerza; /* la de una función es SUELTO */
} SIGNOS[] = {[SUMA] = {"+", SUMANDO},
              [RESTA] = {"-", SUMANDO},
              [PRODUCTO] = {"×", FACTOR},
              [COCIENTE] = {"/", FACTOR},
              [MENOR] = {"<", COMPARANDO},
              [MAYOR] = {">", COMPARANDO},
              [IGUAL] = {"==", COMPARANDO},
              [MINIMO] = {"min", SUELTO},
              [MAXIMO] = {"max", SUELTO},
              [ENTERO] = {"entero", SUELTO},
              [TECHO] = {"techo", SUELTO},
              [POTENCIA2] = {"potencia2", SUELTO},
              [TOTAL] = {"suma", SUELTO},
              [LA_MAYOR] = {"mayor", SUELTO},
              [DISTINTOS] = {"distintos", SUELTO}};

struct pizarra {
    FILE *destino;
    struct contexto *contexto;
    bool con_numeros;
};

/* De dado(a, b), la que se usa. */
static const struct formula *la_que_vale(const struct formula *formula, struct contexto *contexto)
{
    while (formula->operacion == DADO) {
        evaluar(formula->a, contexto);
        formula = *contexto->carencia ? formula->b : formula->a;
    }
    return formula;
}

static void escribir_dato(struct pizarra p, const struct formula *dato)
{
    bool es_parametro = dato->operacion == PARAMETRO;
    const char *unidad = es_parametro ? unidad_de(p.contexto->rangos, dato->nombre) : NULL;
    const struct parametro *dado =
        es_parametro ? buscar_parametro(p.contexto->salida, dato->nombre) : NULL;
    if (!p.con_numeros && dato->nombre)
        fputs(dado ? dado->nombre : dato->nombre, p.destino);
    else
        fprintf(p.destino, unidad && *unidad ? "%s %s" : "%s", NUMERO(evaluar(dato, p.contexto)),
                unidad);
}

/* Lleva paréntesis si ata menos de lo que pide su sitio. */
static void escribir(struct pizarra p, const struct formula *formula, int pedida)
{
    formula = la_que_vale(formula, p.contexto);
    enum operacion operacion = formula->operacion;
    if (!formula->a || (p.con_numeros &&
                        (operacion == TOTAL || operacion == LA_MAYOR || operacion == DISTINTOS))) {
        escribir_dato(p, formula);
        return;
    }
    bool es_opuesto =
        operacion == RESTA && formula->a->operacion == CONSTANTE && formula->a->constante == 0;
    int fuerza = es_opuesto ? FACTOR : SIGNOS[operacion].fuerza;
    bool es_funcion = fuerza == SUELTO;
    if (es_funcion || fuerza < pedida)
        fprintf(p.destino, "%s(", es_funcion ? SIGNOS[operacion].signo : "");
    if (es_opuesto) {
        fputc('-', p.destino);
    } else {
        escribir(p, formula->a, fuerza);
        if (formula->b)
            fprintf(p.destino, es_funcion ? ", " : " %s ", SIGNOS[operacion].signo);
    }
    if (formula->b)
        escribir(p, formula->b, fuerza + 1);
    if (es_funcion || fuerza < pedida)
        fputc(')', p.destino);
}

static bool lleva_nombres(const struct formula *formula)
{
    return formula && (formula->nombre || lleva_nombres(formula->a) || lleva_nombres(formula->b));
}

void escribir_cuenta(FILE *destino, const struct formula *formula, struct contexto *contexto,
                     const char *unidad)
{
    if (lleva_nombres(formula)) {
        escribir((struct pizarra){destino, contexto, .con_numeros = false}, formula, SUELTO);
        fputs(" = ", destino);
    }
    if (la_que_vale(formula, contexto)->a) {
        escribir((struct pizarra){destino, contexto, .con_numeros = true}, formula, SUELTO);
        fputs(" = ", destino);
    }
    fprintf(destino, "%s %s", NUMERO(evaluar(formula, contexto)), unidad);
    if (!lleva_nombres(formula))
        fputs(", sean cuales sean tus números", destino);
}
