/* Lo que el docente lee por stderr. */
#ifndef PARTE_H
#define PARTE_H

#include "cruce.h"

/* Los totales, las confusiones, las copias, y todo archivo cuya nota merece una mirada. */
void dar_parte(struct clase clase);

/* Quién no entrega, quién queda sin nota, y qué archivos no son de ninguna fila. */
void avisar_de_los_sueltos(const struct cruce *cruce, bool del_curso);

#endif
