/* Cómo sube una serie de un proceso, y qué gravedad tiene eso. */
#ifndef DIAGNOSTICO_SUBIDAS_H
#define DIAGNOSTICO_SUBIDAS_H

#include "base/tendencia.h"
#include "hallazgos.h"

struct subida {
    struct tendencia tendencia;
    entero desde, cima; /* en milisegundos */
    bool se_queda;      /* al final no lo había devuelto */
    bool es_suyo;       /* lo pide el código del usuario */
};

/* La de una serie de su cuenta. */
struct subida subida_en_el_tiempo(const struct proceso *proceso, struct valores valores,
                                  entero minimo);

/*
 * Estas cuentan el tiempo en peticiones de memoria, y no les afectan las esperas ni una máquina
 * ocupada. Una mira los bytes de un dueño, y la otra, una serie de la cuenta mientras él vive.
 */
struct subida subida_del_dueno(const struct dueno *dueno, entero *maximo);
struct subida subida_junto_a(const struct dueno *dueno, struct valores valores, entero minimo);

/* Dice si es un hallazgo. Si lo es, le pone su forma, su gravedad y su ritmo. */
bool juzgar_subida(const struct registro *registro, struct subida subida, struct hallazgo *h);

bool fue_detenido(const struct registro *registro, const struct proceso *proceso);

#endif
