/*
 * Lo que hace falta para repetir una ejecución sin el juez. Solo se apunta si comprobar.sh da una
 * carpeta en MEMLAB_APUNTES; él decide después cuál falló. Cada ejecución tiene allí la suya:
 *
 *     .orden        sus palabras, cada una con su nulo
 *     entrada.txt   todo lo que se le envió
 *     esperado.txt  lo que tenía que responder
 *     .se-ve        existe si su salida y su estado enseñan el fallo, que no es un cuelgue ni un
 * límite
 *
 * El enlace 1 lleva a la del primer veredicto, el 2 a la del segundo… Si algo no se puede escribir,
 * se borra todo, y el juez sigue.
 */
#ifndef APUNTES_H
#define APUNTES_H

#include "datos.h"

void preparar_apuntes(const char *programa);
int apuntar_orden(const char *const *orden); /* devuelve el número de la ejecución */
void apuntar_entrada(int ejecucion, const struct datos *entrada);
void apuntar_veredicto(int ejecucion, const struct datos *esperado /* o NULL */, bool se_ve);

#endif
