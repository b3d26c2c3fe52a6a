/* Las líneas y la cabecera de un massif.out, para perfil.c. Los errores quedan en el perfil. */
#ifndef LECTOR_H
#define LECTOR_H

#include "flujo.h"
#include "perfil.h"

struct lector {
    struct flujo archivo;
    struct perfil *perfil;
    bool de_xtree;
    char *linea; /* la que toca interpretar; NULL al acabar o tras un error */
};

bool lector_empezar(struct lector *lector); /* hasta la cabecera o la primera instantánea */
void lector_avanzar(struct lector *lector); /* salta las líneas en blanco y los comentarios */
const char *lector_tras(const struct lector *lector,
                        const char *prefijo); /* lo que sigue, o NULL */
bool lector_rechazar(struct lector *lector, const char *esperado);

bool lector_cabecera(struct lector *lector);
void lector_exigir_cabecera(struct lector *lector);
cifra lector_campo(struct lector *lector, const char *clave);
cifra lector_segundos(struct lector *lector); /* el tiempo de heaptrack, pasado a milisegundos */

#endif
