/* Las preguntas que puntúan, y el borrador que guarda sus respuestas hasta que hay una entrega. */
#ifndef DIALOGO_H
#define DIALOGO_H

#include "nucleo/rangos/preguntas.h"

/* Da lo tecleado tal como se guarda. Si no lo entiende, se queja y devuelve NULL. */
typedef const char *interprete(const char *tecleada, const char *unidad);
interprete entender_cifra;

/* En un terminal, insiste hasta entender la respuesta. Siempre vale «no sé». */
const char *preguntar(const char *rotulo, interprete *entender, const char *unidad);

/* La sección «predicciones» de la entrega de un laboratorio. */
struct contenido pedir_predicciones(const struct rangos *rangos, struct turno turno);

/* En un terminal, «preguntar» apunta en ese archivo cada respuesta, y ofrece las que ya tuviera. */
void abrir_borrador(const char *ruta);
void tirar_borrador(void);

#endif
