/* Lo que ningún rango mira, y solo se le exige a una ejecución en vivo. Añaden un MAL, o nada. */
#ifndef REVISION_H
#define REVISION_H

#include "veredictos.h"

/* Los «(+N)» y las causas. Basta con el primer error, que suele repetirse en todas las líneas. */
void revisar_anotaciones(const struct rangos *rangos, const struct lectura *salida,
                         struct veredictos *veredictos);

/* Los rangos se fían de los parámetros: no verían una página falsa ni una opción desoída. */
void revisar_pagina(const struct rangos *rangos, const struct lectura *salida,
                    const struct lectura *entorno, struct veredictos *veredictos);
void revisar_opciones(const struct rangos *rangos, const struct lectura *salida,
                      const char *opciones, struct veredictos *veredictos);

/*
 * Una respuesta mal puesta en expected/ suspendería a quien acierta. Revisa cada pregunta con una
 * salida que, según esos veredictos, es correcta.
 */
void revisar_respuestas(const struct rangos *rangos, const struct lectura *salida,
                        struct veredictos *veredictos);

/* El peor veredicto de la lección sobre esa misma medida; NULL si no hay ninguno. */
const struct veredicto *veredicto_sobre(const struct pregunta *pregunta,
                                        const struct veredictos *veredictos);

#endif
