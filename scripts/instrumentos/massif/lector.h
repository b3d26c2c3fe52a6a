/* Las líneas de un massif.out, que puede ser mayor que la memoria. Es parte de perfil.c. */
#ifndef LECTOR_H
#define LECTOR_H

#include "cifra.h"
#include "lineas.h"

struct lector {
    struct lineas archivo;
    char *linea;       /* la que toca interpretar; NULL al acabar o tras un error */
    const char *error; /* el primero, o NULL */
};

extern const char NO_ES_UN_PERFIL[];

bool lector_empezar(struct lector *lector); /* avanza hasta la cabecera o la primera instantánea */
void lector_avanzar(struct lector *lector); /* salta las líneas en blanco y los comentarios */

bool lector_acaba_a_medias(const struct lector *lector); /* la línea es la última, y sin salto */

/* Lo que sigue al prefijo, o NULL si la línea no empieza así. */
const char *lector_tras(const struct lector *lector, const char *prefijo);

/* Las dos dejan de leer. La segunda dice además en qué línea estaba. */
void lector_negarse(struct lector *lector, const char *motivo);
void lector_rechazar(struct lector *lector, const char *esperado);

cifra lector_campo(struct lector *lector, const char *clave);
cifra lector_segundos(struct lector *lector); /* el tiempo de heaptrack, pasado a milisegundos */

#endif
