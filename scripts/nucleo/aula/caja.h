/* El reto 10: qué se pregunta de una caja, y cómo se corrige. */
#ifndef CAJA_H
#define CAJA_H

#include "notas.h"

struct contenido pedir_hallazgos(void); /* la sección de las predicciones */

/* Solo mira el identificador, el intento y las respuestas. */
void corregir_caja(struct nota *nota, const struct entrega *entrega);

#endif
