/* Massif nombra los marcos al terminar: los de una biblioteca que ya se cerró salen como «???». */
#ifndef COMPLEMENTOS_H
#define COMPLEMENTOS_H

#include "analisis.h"

/* Les pone su nombre en el perfil de ese proceso. Devuelve false si no pudo escribirlo. */
bool complementos_nombrar(const struct analisis *analisis, const struct registro *proceso);

#endif
