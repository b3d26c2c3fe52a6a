/* Cómo les llegan a los alumnos las claves de sus cajas. */
#ifndef REPARTO_H
#define REPARTO_H

#include "hoja.h"

/* En una lista, añade la columna «clave». En una hoja de Moodle, las pone en los comentarios. */
void repartir_claves(struct hoja *hoja, struct contenido secreto);

#endif
