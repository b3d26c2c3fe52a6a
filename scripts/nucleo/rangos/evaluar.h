/* Lo que vale una fórmula ante una salida, en las unidades de los rangos. */
#ifndef EVALUAR_H
#define EVALUAR_H

#include "rangos.h"

struct contexto {
    const struct rangos *rangos;
    const struct lectura *salida;
    size_t fase;                 /* la que se está cotejando */
    const struct medida *medida; /* y la medida, si hay una */
    const double *correcta;      /* en un «error», la respuesta buena */
    char carencia[640];          /* lo primero que le faltó a la última fórmula; "" si nada */
    bool falta_un_parametro;
};

/* Si le falta algo, lo dice en la carencia, y el resultado no vale. */
double evaluar(const struct formula *formula, struct contexto *contexto);

/* Por cuánto se multiplica una medida para pasarla a la unidad de los rangos; 0 si es otra cosa. */
double factor_de(const struct contexto *contexto, const struct medida *medida, bool delta);

/* En la unidad de los rangos; NAN si es otra cosa. */
double valor_del_parametro(const struct rangos *rangos, const struct parametro *parametro);

/* Sin un límite, es infinito. Si a una fórmula le falta algo, lo dice la carencia del contexto. */
struct limites {
    double bajo, alto;
};

struct limites limites_de(const struct rango *rango, struct contexto *contexto);
bool entre(double valor, struct limites limites);

#endif
