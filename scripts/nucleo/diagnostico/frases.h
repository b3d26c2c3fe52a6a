/* De los valores de un hallazgo, a lo que se le dice a una persona. */
#ifndef DIAGNOSTICO_FRASES_H
#define DIAGNOSTICO_FRASES_H

#include "hallazgos.h"
#include "palabras.h"

/* Qué se vio, en una frase que empieza por su verbo: «pide memoria que nunca libera: …». */
const char *frase_del_hallazgo(const struct registro *registro, const struct hallazgo *hallazgo);

/* Qué hacer ahora, y dónde se aprende. */
void aconsejar(struct pagina pagina, const struct registro *registro,
               const struct hallazgo *hallazgo);

/* Lo mismo, si no se encontró nada: qué queda sin descartar. */
void aconsejar_sin_hallazgos(struct pagina pagina, const struct diagnostico *diagnostico);

#endif
