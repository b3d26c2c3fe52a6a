/* La lista de todo el curso: una columna por laboratorio, y su media. */
#ifndef CURSO_H
#define CURSO_H

#include "rellenar.h"

struct peso {
    const char *lab;
    double valor;
};

struct curso {
    struct peso *pesos;
    size_t n;
    bool incompleto; /* los laboratorios se han deducido de las entregas, y puede faltar alguno */
};

/* «lab07=2,reto05». Corta el texto, y termina con un error si está mal. */
struct curso leer_pesos(char *texto);

/* A partes iguales, los que tienen alguna entrega o una columna. La cabecera puede ser NULL. */
struct curso deducir_curso(struct clase clase, const struct renglon *cabecera);

void rellenar_curso(const struct lista *lista, struct clase clase, struct curso curso);

#endif
