/* Compara una salida con sus rangos. */
#ifndef JUEZ_H
#define JUEZ_H

#include "evaluar.h"
#include "veredictos.h"

enum rigor {
    SOLO_LA_LECCION, /* los controles no cuentan para una nota */
    LO_QUE_HAYA,     /* una salida guardada puede ser anterior a lo que mira un control */
    TODO,
};

struct expediente {
    const struct rangos *rangos;
    const struct lectura *entorno; /* el informe de entorno.sh; puede estar vacío */
    const struct lectura *salida;
    const char *origen;
    enum rigor rigor;
};

/* Añade un veredicto por rango. Se queja de una salida con dos ejecuciones. */
bool juzgar(struct expediente expediente, struct veredictos *veredictos);

/* Sin un límite, es infinito. Si a una fórmula le falta algo, lo dice la carencia del contexto. */
struct limites {
    double bajo, alto;
};

struct limites limites_de(const struct rango *rango, struct contexto *contexto);
bool entre(double valor, struct limites limites);

#endif
