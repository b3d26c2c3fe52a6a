/* De quién es cada archivo de una clase, cuáles son copias y cuál cuenta. */
#ifndef AUTORIA_H
#define AUTORIA_H

#include "notas.h"

/* Las tres, en este orden. */
void buscar_duenos(struct clase clase);
void buscar_copias(struct clase clase);
void descartar_duplicadas(struct clase clase);

#endif
