#ifndef REVISION_H
#define REVISION_H

#include "juez.h"

/*
 * Una respuesta mal puesta en expected/ suspendería a quien acierta. Añade un MAL por cada pregunta
 * que no concuerda con una salida que, según esos veredictos, es correcta.
 */
void revisar_respuestas(const struct rangos *rangos, const struct lectura *salida,
                        struct veredictos *veredictos);

#endif
