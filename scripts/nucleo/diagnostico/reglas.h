/* Lo que comparten las reglas. Cada una añade sus hallazgos al diagnóstico. */
#ifndef REGLAS_H
#define REGLAS_H

#include "base/tendencia.h"
#include "hallazgos.h"

/* subidas.c: lo que significa que algo suba. */
struct subida {
    struct tendencia tendencia;
    entero desde, cima; /* en milisegundos */
    bool se_queda;      /* al final no lo había devuelto */
    bool es_suyo;       /* lo pide el código del usuario */
};
struct subida subida_en_el_tiempo(const struct proceso *proceso, struct valores valores,
                                  entero minimo);
bool juzgar_subida(const struct registro *registro, struct subida subida, struct hallazgo *h);

/* Las reglas, en el orden en que se aplican. */
void reglas_de_fallos(struct diagnostico *d);
void reglas_de_memcheck(struct diagnostico *d);
void reglas_del_arbol(struct diagnostico *d);
void reglas_de_recursos(struct diagnostico *d, const struct proceso *proceso);
void reglas_de_duenos(struct diagnostico *d, const struct proceso *proceso);
void regla_de_retenida(struct diagnostico *d, const struct proceso *proceso);
void reglas_de_la_cuenta(struct diagnostico *d, const struct proceso *proceso);
void regla_de_pico(struct diagnostico *d, const struct proceso *proceso);

#endif
