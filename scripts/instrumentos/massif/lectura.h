/* Un perfil de Massif, impreso en el formato del kit. */
#ifndef LECTURA_H
#define LECTURA_H

#include "instrumentos/valgrind/analizado.h"
#include "perfil.h"

enum { DUENOS = 5 }; /* los que se muestran */

#define NO_ES_LA_SALIDA "es la última instantánea de Massif, no lo que quedaba al salir"

void lectura_cabecera(const struct perfil *perfil); /* qué se midió, y en qué va el tiempo */

/* Una línea de la curva, con lo que tenía entonces cada dueño del pico. */
void lectura_instantanea(const struct perfil *perfil, const struct instantanea *foto);

/* Avisa si la marca de Massif, que puede ser NULL, o el árbol no están en la mayor instantánea. */
void lectura_marca(const struct perfil *perfil, const struct instantanea *mayor,
                   const struct instantanea *marcada);

void lectura_origen(const struct perfil *perfil);  /* en modo páginas, quién las mapeó */
void lectura_caminos(const struct perfil *perfil); /* los mayores */

/* El proceso es NULL si el perfil no lo tomó el kit: entonces no se sabe qué quedaba al salir. */
void lectura_pico(const struct perfil *perfil, const struct analizado *proceso);
void lectura_curva(const struct perfil *perfil);

#endif
