/* El CSV de una clase, con una fila por archivo, y su resumen por stderr. */
#ifndef NOTAS_H
#define NOTAS_H

#include "veredictos.h"

/* Los textos son suyos, y NULL si no se saben. */
struct nota {
    char *archivo, *alumno, *lab, *fecha, *explicacion;
    const char *problema; /* NULL si se pudo calificar */
    char *detalle;
    int rangos[FALLOS], aciertos, preguntas;
    const char **confusiones; /* apuntan a los rangos */
    size_t n_confusiones;
};

/* Solo cuenta el primer problema. */
void marcar(struct nota *nota, const char *problema, const char *detalle);
void nota_liberar(struct nota *nota);

/* De las entregas de un alumno para un laboratorio cuenta la más reciente. */
void descartar_duplicadas(struct nota *notas, size_t n);
void escribir_notas(FILE *destino, const struct nota *notas, size_t n);
void resumir_notas(FILE *destino, const struct nota *notas, size_t n);

#endif
