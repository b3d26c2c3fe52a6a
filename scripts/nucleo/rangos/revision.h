#ifndef REVISION_H
#define REVISION_H

#include "cotejo.h"

/*
 * Una respuesta mal puesta en expected/ suspendería a quien acierta. Añade un MAL por cada pregunta
 * que no concuerda con una salida que, según esos veredictos, es correcta.
 */
void revisar_respuestas(const struct rangos *rangos, const struct lectura *salida,
                        struct veredictos *veredictos);

/* El peor veredicto de la lección sobre esa misma medida; NULL si no hay ninguno. */
const struct veredicto *veredicto_sobre(const struct pregunta *pregunta,
                                        const struct veredictos *veredictos);

#endif
