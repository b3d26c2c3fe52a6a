/* Compara una salida con sus rangos. */
#ifndef COTEJO_H
#define COTEJO_H

#include "evaluar.h"
#include "veredictos.h"

/* Añade un veredicto por rango. Se queja de una salida con dos ejecuciones. */
bool cotejar(struct expediente expediente, struct veredictos *veredictos);

/* Sin un límite, es infinito. Si a una fórmula le falta algo, lo dice la carencia del contexto. */
struct limites {
    double bajo, alto;
};

struct limites limites_de(const struct rango *rango, struct contexto *contexto);
bool entre(double valor, struct limites limites);

#endif
