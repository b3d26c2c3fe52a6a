/* Lo que comparten los archivos de la biblioteca, y un juez no necesita. */
#ifndef RETOS_INTERNO_H
#define RETOS_INTERNO_H

#include "datos.h"

/* apuntes.c */
void preparar_apuntes(const char *programa);
int apuntar_orden(const char *const *orden); /* devuelve el número de la ejecución */
void apuntar_entrada(int ejecucion, const struct datos *entrada);
void apuntar_veredicto(int ejecucion, const struct datos *esperado /* o NULL */, bool se_ve);

/* topes.c. Se llama en el hijo, antes de su exec. */
void poner_topes(void);

#endif
