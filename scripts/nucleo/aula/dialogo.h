/* Lo que practica.sh le pregunta al alumno. */
#ifndef DIALOGO_H
#define DIALOGO_H

#include "nucleo/rangos/preguntas.h"

/* Cada una da una sección de la entrega. Las dos últimas, ante Ctrl-C o Ctrl-D, lo que lleven. */
struct contenido pedir_predicciones(const struct rangos *rangos, struct turno turno);
struct contenido pedir_explicacion(void);
struct contenido pedir_diagnostico(void); /* la explicación de un reto */

/* Da lo tecleado tal como se guarda, que hay que liberar; o se queja, y devuelve NULL. */
typedef char *interprete(const char *tecleada, const char *unidad);
interprete entender_cifra;

/* En un terminal, insiste hasta entenderla. Siempre vale «no sé». Hay que liberarla. */
char *preguntar(const char *rotulo, interprete *entender, const char *unidad);

/* En un terminal, «preguntar» apunta ahí cada respuesta, y ofrece las que ya hubiera. */
void abrir_borrador(char *ruta); /* se queda con ella */
void tirar_borrador(void);

/* El número o la cuenta que se tecleó, en la unidad de la pregunta. Si no puede, se queja. */
bool leer_respuesta(const char *tecleada, const char *unidad, double *valor);

#endif
