/*
 * La clave de una caja sellada sale del secreto del docente y del identificador del alumno. Las
 * entregas dependen de ello, así que no debe cambiar nunca.
 */
#ifndef CLAVE_H
#define CLAVE_H

#include "base/archivo.h"

/* Sin los blancos ni el BOM que le ponga un editor. Si no puede, termina con un error. */
struct contenido leer_secreto(const char *ruta);

/* Como «3f2a-91c4-e7d2-0b6a». */
char *clave_de(struct contenido secreto, const char *alumno);

/* Solo mira sus cifras de control: no sabe de qué secreto salió. */
bool es_su_clave(const char *clave, const char *alumno);

/* La deja como las de clave_de. Si está mal copiada o es de otro, termina con un error. */
char *aceptar_clave(const char *tecleada, const char *alumno);

#endif
