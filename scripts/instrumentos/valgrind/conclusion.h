/* La última fase de massif.sh: lo que se vio y qué hacer, en unas frases. */
#ifndef CONCLUSION_H
#define CONCLUSION_H

#include "fugas.h"
#include "picos.h"

/* El perfil es el del primero de los picos. Si no lo tomó el kit, no hay picos. */
void conclusion_de_massif(const struct perfil *perfil, const struct pico_de_proceso *picos,
                          size_t n);
void conclusion_de_memcheck(const struct fugas *fugas);

#endif
