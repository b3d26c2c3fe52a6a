/* calificar.sh --rejuzgar: la nota de un reto sale de sus fuentes, y no de las medidas que trae. */
#ifndef REJUZGAR_H
#define REJUZGAR_H

#include "nucleo/aula/notas.h"

/* Termina con un error si no hay una jaula donde hacerlo. */
void rejuzgar(struct clase clase);

#endif
