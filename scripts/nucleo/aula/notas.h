/* Lo que se sabe de cada archivo de una clase, y su CSV. */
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

/* Los estados de un reto que saca un 0 al rejuzgarlo. */
#define NO_COMPILA "no compila"
#define NO_ACABA_BIEN "no acaba bien"

/* Los textos que no son const son suyos. Son NULL si no se saben. */
struct nota {
    const char *archivo;
    char *alumno, *lab, *fecha, *explicacion;
    int formato, intento;
    enum problema problema;
    char *detalle;
    bool sellada;   /* es una caja con clave: su alumno no ha visto su nota */
    bool sin_abrir; /* un ZIP o una carpeta, con no se sabe qué dentro */
    bool adjunto;   /* no es una entrega, pero acompaña a una */

    const struct rangos *baremo;
    int rangos[DICTAMENES], aciertos;
    struct respuesta *respuestas;
    size_t n_respuestas;
    enum dictamen *por_fila; /* en un reto, el de cada fila del baremo */
    int puntos;              /* de 0 a 100; SIN_NOTA si no hubo nada que puntuar */
    char *correccion;        /* lo que se le cuenta al alumno */

    char *fuentes;     /* de un reto, la sección que las guarda */
    bool rejuzgada;    /* su nota sale de ellas, y no de las medidas que traía */
    const char *fallo; /* al rejuzgarlo: NO_COMPILA o NO_ACABA_BIEN */
    char *cambio;      /* y en qué difiere el veredicto nuevo del que traía */

    char *descarga, *carpeta; /* en Moodle, la ruta de su tarea, y su carpeta tal como venía */
    char *dueno;              /* quien la entregó, según su carpeta */
    long participante;        /* el número de esa persona en Moodle, o 0 */
    size_t remitente;         /* igual en todo lo que entrega una misma persona */
    char *huella;             /* igual en dos entregas solo si son la misma ejecución */
    const struct nota *copia; /* la de otra persona, con la misma */
    const struct nota *misma_explicacion; /* o con la misma explicación */

    size_t titular;                     /* de quién es en la hoja, o NINGUNO */
    const struct nota *rival;           /* la que le disputa la nota */
    int filas_con_nota, filas_sin_nota; /* entre aquellas para las que cuenta */
    bool carpeta_desconocida;           /* tiene titular, pero su carpeta puede ser de un grupo */
};

enum { SIN_NOTA = -1 };
enum intento { EL_MEJOR, EL_ULTIMO, EL_PRIMERO };

struct clase {
    struct nota *notas;
    size_t n;
    enum intento intento; /* el que cuenta */
};

/* Solo cuenta el primer problema. */
void marcar(struct nota *nota, enum problema problema, const char *detalle);

/* Copia en la arena en uso una nota recién examinada, con todo lo que es suyo. */
struct nota copiar_nota(struct nota nota);

bool tiene_nota(const struct nota *nota);
bool es_ilegible(const struct nota *nota);
double puntos_de(const struct nota *nota); /* NAN si no tiene nota, o es NULL */
int cotejados(const struct nota *nota);    /* los rangos que no se omiten */
const char *estado_de_nota(const struct nota *nota);

/* Si esa respuesta tiene una que no ha salido en las anteriores. */
bool confusion_nueva(const struct nota *nota, size_t respuesta);

const char *quien_es(const struct nota *nota); /* su nombre, su identificador o su archivo */

/*
 * Da a cada nota el número de la primera que tiene su misma clave, y el suyo si la clave es NULL.
 * Libera las claves, y hay que liberar el resultado.
 */
size_t *agrupar(struct clase clase, char *(*clave_de)(const struct nota *));

/* Lo que puede ir a un terminal o a una hoja. Hay que liberarlo. */
char *presentable(const char *texto);
__attribute__((format(printf, 2, 3))) void poner_linea(FILE *destino, const char *formato,
                                                       ...); /* una línea, con su salto */

void escribir_notas(FILE *destino, struct clase clase);

#endif
