/* Dibujar una salida con gnuplot. */
#ifndef DIBUJO_H
#define DIBUJO_H

#include "nucleo/rangos/evaluar.h"

/* Se queja si no está instalado. */
bool hay_gnuplot(void);

/* Su grafica.gp o, si no tiene o es NULL, la general. */
char *receta_de(const char *lab);

/*
 * El formato es svg, png o texto. El título de una receta afirma algo: si los datos no lo
 * respaldan, se pone otro. Si no puede dibujar, se queja.
 */
bool dibujar(const char *receta, const char *formato, bool respaldada,
             const struct contexto *contexto, struct contenido *dibujo);

/* Dibuja el registro de un instrumento con una receta de scripts/graficas/. Si no, se queja. */
bool guardar_grafica_de(struct contenido registro, const char *receta, const char *destino);

#endif
