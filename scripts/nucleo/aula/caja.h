/* El reto 10: de quién es una caja, qué se pregunta de ella y cómo se corrige. */
#ifndef CAJA_H
#define CAJA_H

#include "notas.h"

/* Va escrita en el programa, y de ella sale su plan. No debe cambiar nunca. */
char *etiqueta_de(struct turno turno);

/* Una sellada es la misma en todos los intentos. Ningún ensayo puede llevar su etiqueta. */
char *etiqueta_sellada(const char *clave);

/* El que lleva escrito ese programa; 0 si no es un ensayo de ese alumno. */
int intento_de_la_caja(const char *ruta, const char *alumno);

/* La que lleva escrita; NULL si no es una caja sellada. */
char *clave_de_la_caja(const char *ruta);

struct contenido pedir_hallazgos(void); /* la sección de las predicciones */

/* Sin el secreto solo se corrigen los ensayos; con él, solo las cajas selladas con sus claves. */
void corregir_caja(struct nota *nota, const struct entrega *entrega, struct contenido secreto);

/* Una caja sellada indica que el docente dio claves, aunque hoy no traiga su secreto. */
void apartar_ensayos_si_hay_selladas(struct clase clase);

#endif
