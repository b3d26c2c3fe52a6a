/*
 * La frase que el kit deja junto a una nota. Si la hoja vuelve a pasar por aquí, dice qué nota puso
 * él: cualquier otra, y lo que rodea a la frase, es del docente. Hay que leer toda forma que tuvo.
 */
#ifndef FRASE_H
#define FRASE_H

#include "notas.h"

/* Para el alumno. Nunca empieza como una fórmula. */
char *frase_de(const struct nota *nota);

/*
 * Pone la frase nueva en el lugar de la anterior, que empieza con la firma, o detrás de todo.
 * Devuelve el comentario, y da los puntos de la anterior, o NAN. La nota, que
 * puede ser NULL, es la de ahora.
 */
char *cambiar_frase(const char *comentario, const char *firma, const char *nueva,
                    const struct nota *nota, double *puntos);

#endif
