/* La conclusión de massif.sh: qué se vio en un perfil, y qué hacer. */
#ifndef DIAGNOSTICO_MASSIF_H
#define DIAGNOSTICO_MASSIF_H

#include "nucleo/formato/lector.h"

/* Imprime la fase «conclusión» del registro del instrumento. */
void concluir_de_massif(const struct lectura *registro);

#endif
