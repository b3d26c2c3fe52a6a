/*
 * La frase que el kit deja junto a una nota. Si la hoja vuelve a pasar por aquí, dice qué nota puso
 * él: cualquier otra, y lo que rodea a la frase, es del docente. Hay que leer toda forma que tuvo.
 */
#ifndef FRASE_H
#define FRASE_H

#include "hoja.h"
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

/*
 * Una nota rejuzgada deja una marca en el comentario, que solo quita el docente. Con ella en la
 * hoja, calificar un reto sin rejuzgarlo termina con un error. La nota puede ser NULL.
 */
void marcar_si_se_rejuzgo(struct renglon *renglon, size_t columna, const struct nota *nota);
void exigir_que_no_se_rejuzgara(const struct hoja *hoja, struct clase clase);

double leer_nota(const char *celda); /* con punto o con coma; NAN si no es un número */
bool esta_sin_nota(const char *celda);

/*
 * Si hay que escribir la nueva en esa celda; NAN es «sin nota». La anterior es la que puso el kit.
 * Apunta en el parte lo que cambia y lo que conserva.
 */
bool se_sustituye(const char *quien, const char *celda, double anterior, double nueva);

/* Después de rellenar su celda. La nota es NULL si no tiene entrega. */
void apuntar_fila(const char *quien, const char *celda, struct nota *nota, bool tarea_completa);

#endif
