/* Las maneras de contar un diagnóstico. Todas salen de sus valores. */
#ifndef RELATO_H
#define RELATO_H

#include "palabras.h"
#include "textos.h"

/* frases.c */
struct explicacion explicar(const struct registro *registro, const struct hallazgo *hallazgo);

/* consejos.c: qué hacer ahora o, si no se encontró nada, qué queda sin descartar. */
void aconsejar(struct pagina pagina, const struct registro *registro,
               const struct hallazgo *hallazgo);
void aconsejar_sin_hallazgos(struct pagina pagina, const struct diagnostico *diagnostico);

/* pantalla.c: para una persona. Con «con_duenos», dice también de quién es el pico. */
void contar_en_pantalla(struct pagina pagina, const struct diagnostico *diagnostico,
                        bool con_duenos);
void contar_hallazgos(struct pagina pagina, const struct diagnostico *diagnostico);

/* claves.c: para un script. Son las fases que se añaden a un registro, en este orden. */
void escribir_fases_de_cifras(FILE *destino, const struct diagnostico *diagnostico);
void escribir_fase_de_diagnostico(FILE *destino, const struct diagnostico *diagnostico);

/* dibujos.c: las pilas plegadas, y la fase «crecen», que solo lee la gráfica. */
void escribir_pilas_plegadas(FILE *destino, const struct registro *registro);
void escribir_quien_crece(FILE *destino, const struct diagnostico *diagnostico);

enum { HALLAZGOS_A_LA_VISTA = 5, DUENOS_A_LA_VISTA = 5 };

#endif
