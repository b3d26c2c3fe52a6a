/* El reto 10: de quién es una caja, qué se pregunta de ella y cómo se corrige. */
#ifndef CAJA_H
#define CAJA_H

#include "notas.h"

/* Va escrita en el programa, y de ella sale su plan. Hay que liberarla. No debe cambiar nunca. */
char *etiqueta_de(struct turno turno);

/* El que lleva escrito ese programa; 0 si no es una caja de ese alumno. */
int intento_de_la_caja(const char *ruta, const char *alumno);

struct contenido pedir_hallazgos(void); /* la sección de las predicciones */

/* Solo mira el identificador, el intento y las respuestas. */
void corregir_caja(struct nota *nota, const struct entrega *entrega);

#endif
