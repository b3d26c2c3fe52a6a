/* Lo que se dice de cada tipo de hallazgo. */
#ifndef FRASES_H
#define FRASES_H

#include "diagnostico.h"

void frase_hallazgo(const struct caso *caso, const struct hallazgo *h); /* la añade al párrafo */
const char *frase_autor(const struct autor *a); /* «encolar (cola.c:7, desde main)» */

#endif
