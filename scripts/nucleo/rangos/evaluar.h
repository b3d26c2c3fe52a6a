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
    const struct formula *falta; /* la primera parte de la última fórmula que no tuvo valor */
};

/* Si le falta algo, lo apunta en el contexto, y el resultado no vale. */
double evaluar(const struct formula *formula, struct contexto *contexto);
const char *lo_que_falta(const struct contexto *contexto); /* «la salida no da «Rss»» */

/* Una fórmula paso a paso: «región / 1024 = 4194304 B / 1024 = 4096 KiB». */
char *cuenta_de(const struct formula *formula, struct contexto contexto, const char *unidad);

/* Por cuánto se multiplica una medida para pasarla a la unidad de los rangos; 0 si es otra cosa. */
double factor_de(const struct contexto *contexto, const struct medida *medida, bool delta);

/* Los dos dan NAN si no es un número, o si su unidad mide otra cosa que la de los rangos. */
double valor_de_la_medida(const struct contexto *contexto, const struct medida *medida, bool delta);
double valor_del_parametro(const struct rangos *rangos, const struct parametro *parametro);

/* Sin un límite, es infinito. */
struct limites {
    double bajo, alto;
};

struct limites limites_de(const struct rango *rango, struct contexto *contexto);
bool entre(double valor, struct limites limites);

#endif
