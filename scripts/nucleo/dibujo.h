/* Dibujar una salida con gnuplot. */
#ifndef DIBUJO_H
#define DIBUJO_H

#include "evaluar.h"

/* Se queja si no está instalado. */
bool hay_gnuplot(void);

/* El formato es svg, png o texto. Si no puede, se queja. */
bool dibujar(const char *receta, const char *formato, const struct contexto *contexto,
             struct contenido *dibujo);

#endif
