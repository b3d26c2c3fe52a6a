/* Lo que se sabe de cada archivo de una clase, y su CSV. */
#ifndef NOTAS_H
#define NOTAS_H

#include "base/indice.h"
#include "nucleo/formato/entrega.h"
#include "nucleo/rangos/preguntas.h"
#include "nucleo/rangos/veredictos.h"

struct respuesta {
    const struct pregunta *pregunta;
    const struct error_previsto *error;
    bool acierto;
};

/* Los estados de un reto que saca un 0 al rejuzgarlo. */
#define NO_COMPILA "no compila"
#define NO_ACABA_BIEN "no acaba bien"

/* Lo que dos personas no deberían compartir. */
enum repetido { SU_EJECUCION, SU_EXPLICACION, SU_ID, REPETIDOS };

/* Los textos que no se saben son NULL. */
struct nota {
    const char *archivo;
    char *alumno, *lab, *fecha, *explicacion;
    char *huella; /* igual en dos entregas solo si son la misma ejecución */
    int formato, intento;
    char *detalle;
    enum problema problema;
    bool sellada;   /* es una caja con clave: su alumno no ha visto su nota */
    bool sin_abrir; /* un ZIP o una carpeta, con no se sabe qué dentro */

    const struct rangos *baremo;
    int rangos[DICTAMENES], aciertos;
    struct respuesta *respuestas;
    size_t n_respuestas;
    enum dictamen *por_fila; /* en un reto, el de cada fila del baremo */
    char *correccion;        /* lo que se le cuenta al alumno */
    int puntos;              /* de 0 a 100; SIN_NOTA si no hubo nada que puntuar */

    bool rejuzgada;    /* su nota sale de sus fuentes, y no de las medidas que traía */
    char *fuentes;     /* de un reto, la sección que las guarda */
    const char *fallo; /* al rejuzgarlo: NO_COMPILA o NO_ACABA_BIEN */
    char *cambio;      /* y en qué difiere el veredicto nuevo del que traía */

    /* Lo pone autoria.c. */
    const char *id;                 /* el alumno, tal como se compara */
    const char *dueno;              /* quien la entregó, según su carpeta */
    const char *remitente;          /* igual en todo lo que entrega una misma persona */
    const char *descarga, *carpeta; /* en Moodle, la ruta de su tarea, y su carpeta */
    long participante;              /* el número de su dueño en Moodle, o 0 */
    const struct indice *labs_de_su_descarga;
    bool adjunto;                         /* no es una entrega, pero acompaña a una */
    const struct nota *repite[REPETIDOS]; /* la de otra persona que tiene lo mismo */

    /* Lo pone cruce.c, si hay una hoja. */
    size_t titular;           /* la persona o el grupo para quien cuenta, o NINGUNO */
    size_t persona_del_id;    /* la que tiene ese identificador en la hoja */
    bool con_id_propio;       /* consta que esa persona es quien la entrega */
    bool carpeta_desconocida; /* tiene titular, pero su carpeta puede ser de un grupo */
    const struct nota *rival; /* la que le disputa la nota */
    const char *disputa;      /* y por qué */

    int filas_con_nota, filas_sin_nota; /* entre las filas de la hoja para las que cuenta */
    struct nota *siguiente;             /* en su grupo, tras agrupar */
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
const struct nota *copia_de(const struct nota *nota); /* con su ejecución o su explicación */

/* Si esa respuesta tiene una confusión que no ha salido en las anteriores. */
bool confusion_nueva(const struct nota *nota, size_t respuesta);

const char *quien_es(const struct nota *nota); /* su nombre, su identificador o su archivo */

/*
 * Encadena, en su orden, las notas que tienen la misma clave, y deja fuera las que la tienen NULL.
 * Devuelve la primera de cada grupo, con NULL al final. Las cadenas valen hasta la próxima llamada.
 */
struct nota **agrupar(struct clase clase, const char *(*clave_de)(const struct nota *));

/* Una copia que puede ir a un terminal o a una hoja. Admite NULL. */
char *presentable(const char *texto);

void escribir_notas(FILE *destino, struct clase clase);

#endif
