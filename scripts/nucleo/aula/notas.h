/* El CSV de una clase, con una fila por archivo, y su resumen por stderr. */
#ifndef NOTAS_H
#define NOTAS_H

#include "nucleo/formato/entrega.h"
#include "nucleo/rangos/preguntas.h"
#include "nucleo/rangos/veredictos.h"

struct respuesta {
    const struct pregunta *pregunta;
    const struct error *error;
    bool acierto;
};

/* Los textos son suyos, y NULL si no se saben. Las respuestas apuntan a los rangos. */
struct nota {
    char *archivo, *alumno, *lab, *fecha, *explicacion;
    int formato, intento;
    enum problema problema;
    char *detalle;

    int rangos[DICTAMENES], aciertos;
    struct respuesta *respuestas;
    size_t n_respuestas;
    int puntos;       /* de 0 a 100; SIN_NOTA si no hubo nada que puntuar */
    char *correccion; /* lo que se le cuenta al alumno */

    char *carpeta;     /* la de quien la entregó, tal como venía */
    char *dueno;       /* su nombre, según esa carpeta */
    long participante; /* su número en Moodle, o 0 */
    char *huella;      /* igual en dos entregas solo si son la misma ejecución */
    const char *copia; /* otro archivo, de otra persona, con la misma */
};

enum { SIN_NOTA = -1 };

struct clase {
    struct nota *notas;
    size_t n;
};

/* Solo cuenta el primer problema. */
void marcar(struct nota *nota, enum problema problema, const char *detalle);
void nota_liberar(struct nota *nota);

const char *quien_es(const struct nota *nota); /* su nombre, su identificador o su archivo */

/* Igual en todas las notas de una persona: por Moodle o, si no, por su identificador. Se libera. */
char *persona_de(const struct nota *nota);

/* Lo que puede ir a un terminal o a una hoja. Hay que liberarlo. */
char *presentable(const char *texto);

void escribir_notas(FILE *destino, struct clase clase);
void resumir_notas(FILE *destino, struct clase clase);

#endif
