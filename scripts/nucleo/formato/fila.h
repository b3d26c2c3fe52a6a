/* Una fase, leída como una lista de filas: cada una son las medidas seguidas de un mismo sujeto. */
#ifndef FILA_H
#define FILA_H

#include "lector.h"

struct fila {
    const struct lectura *lectura;
    const char *sujeto;  /* NULL tras la última */
    size_t desde, hasta; /* sus medidas */
    size_t fin_de_la_fase;
};

/* Todos los nombres van allanados. Una fase que no está no tiene filas. */
struct fila primera_fila(const struct lectura *lectura, const char *fase);
struct fila siguiente_fila(struct fila fila);

/* Las de ese sujeto, aunque haya otras en medio. El sujeto puede ser "". */
struct fila fila_de(const struct lectura *lectura, size_t fase, const char *sujeto);

bool fila_tiene(struct fila fila, const char *clave);

/* Un tamaño va en bytes, y un tiempo, en milisegundos. Si falta, es NA o es negativo, vale 0. */
long long fila_numero(struct fila fila, const char *clave);

/* Una copia sin comillas, o "" si falta. */
const char *fila_texto(struct fila fila, const char *clave);

#endif
