/* Cada grupo de reglas añade sus hallazgos al diagnóstico, y puede mirar los que ya había. */
#ifndef REGLAS_H
#define REGLAS_H

#include "hallazgos.h"

void reglas_de_fallos(struct diagnostico *d);
void reglas_de_memcheck(struct diagnostico *d);

/* acumulado.c */
void reglas_de_recursos(struct diagnostico *d, const struct proceso *proceso);
void reglas_de_duenos(struct diagnostico *d, const struct proceso *proceso);
void reglas_de_la_cuenta(struct diagnostico *d, const struct proceso *proceso);

/* niveles.c */
void reglas_del_arbol(struct diagnostico *d);
void regla_de_retenida(struct diagnostico *d, const struct proceso *proceso);
void regla_de_pico(struct diagnostico *d, const struct proceso *proceso);

#endif
