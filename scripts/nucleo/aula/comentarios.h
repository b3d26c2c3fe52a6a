/* Una página de texto para cada alumno, en su carpeta, y resumen.txt para el docente. */
#ifndef COMENTARIOS_H
#define COMENTARIOS_H

#include "notas.h"

void escribir_comentarios(const char *carpeta, struct clase clase);

#endif
