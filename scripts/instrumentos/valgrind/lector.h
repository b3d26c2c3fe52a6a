/* Las líneas de un massif.out, para perfil.c. */
#ifndef LECTOR_H
#define LECTOR_H

#include "cifra.h"
#include "flujo.h"

struct lector {
    struct flujo archivo;
    struct perfil *perfil; /* el que se va llenando */
    char error[200];
    bool de_xtree;
    char *linea; /* la que toca interpretar; NULL al acabar o tras un error */
};

bool lector_empezar(struct lector *lector); /* hasta la cabecera o la primera instantánea */
void lector_avanzar(struct lector *lector); /* salta las líneas en blanco y los comentarios */
const char *lector_tras(const struct lector *lector,
                        const char *prefijo); /* lo que sigue, o NULL */
bool lector_rechazar(struct lector *lector, const char *esperado);
bool lector_negarse(struct lector *lector, const char *motivo);
extern const char LECTOR_NO_ES_UN_PERFIL[];

cifra lector_campo(struct lector *lector, const char *clave);
cifra lector_segundos(struct lector *lector); /* el tiempo de heaptrack, pasado a milisegundos */

#endif
