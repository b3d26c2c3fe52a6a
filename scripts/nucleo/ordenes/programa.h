/* Compilar y arrancar un laboratorio. */
#ifndef PROGRAMA_H
#define PROGRAMA_H

#include "nucleo/base/ejecutar.h"

void exigir_que_compile(const char *lab);

/* Las opciones van separadas por espacios, y pueden ser NULL. */
struct ejecucion ejecutar_lab(const char *lab, const char *opciones, bool callado);
struct ejecucion ejecutar_entorno(void);

#endif
