/* Un archivo de expected/ (docs/formats.md): los rangos de un laboratorio y sus preguntas. */
#ifndef RANGOS_H
#define RANGOS_H

#include "formula.h"

/* «fase | medida», como está escrito y como se busca. */
struct lugar {
    const char *fase, *medida;
    const char *fase_llana;
    struct selector selector;
};

struct rango {
    long linea;
    struct lugar lugar;
    const struct formula *minimo, *maximo; /* NULL es sin límite */
    enum dependencia depende;              /* la más particular de las dos */
    const char *texto;                     /* o un texto, con sus comillas, o NA */
    const char *requiere, *motivo;
    bool control;   /* va debajo de la línea «controles»: no es de la lección */
    bool admite_na; /* «medida?» */
    bool de_frases; /* su medida va entre comillas: cuenta las frases que casan con ella */
};

/* La unidad en que las fórmulas hablan de una clave o de un parámetro. */
struct declaracion {
    const char *clave, *unidad;
};

/* Los términos en que un veredicto habla de una clave, como «MiB» o «bytes por lectura». */
struct escala {
    const char *clave, *nombre;
    const struct formula *uno; /* cuánto es uno de esos, en la unidad de la clave */
};

/* Lo que un límite del proceso debe dejarle al laboratorio: «memoria 200 MiB». */
struct necesidad {
    const char *recurso;
    double cantidad;
    const char *unidad;
};

struct opcion {
    const char *nombre;
    double desde, hasta, paso;
    const struct formula *usada; /* cómo se deduce de una salida */
};

struct error_previsto {
    const char *confusion, *consejo;
    const struct formula *respuesta;
};

struct pregunta {
    long linea;
    struct lugar lugar;
    const struct formula *correcta;
    const char *unidad, *enunciado;
    struct error_previsto *errores;
    size_t n_errores;
};

struct rangos {
    struct rango *filas;
    struct declaracion *declaraciones;
    struct escala *escalas;
    const char **casos; /* las opciones de otras ejecuciones, para una comprobación en vivo */
    struct lugar *de_la_maquina; /* cifras que ningún rango puede prever */
    struct selector *con_cambio; /* cifras que deben llevar su «(+N)» */
    const char **moraleja;       /* las líneas que lee quien supera un reto */
    struct necesidad *necesidades;
    struct opcion *opciones;
    struct pregunta *preguntas;
    size_t n_filas, n_declaraciones, n_escalas, n_casos, n_de_la_maquina, n_con_cambio;
    size_t n_moraleja, n_necesidades, n_opciones, n_preguntas;
    struct rangos *del_listado; /* los de su listado en el curso, o NULL */
    const char *listado;        /* solo en esos: lo que se le dice a quien trae su salida */
    bool de_un_reto;
};

bool abarca(const struct lugar *lugar, const struct lectura *salida, size_t fase);

/* Si una fila «máquina» la declara. Los nombres van allanados; un parámetro es de la fase 0. */
bool es_de_la_maquina(const struct rangos *rangos, const struct lectura *salida, size_t fase,
                      const char *sujeto, const char *clave);

const struct opcion *buscar_opcion(const struct rangos *rangos, const char *nombre); /* «--mib» */

/* La unidad de una clave allanada: "" si es una cuenta, y NULL si el archivo no lo dice. */
const char *unidad_de(const struct rangos *rangos, const char *clave);

/* Por qué la máquina de ese informe no puede mostrar la fila («requiere swap: …»), o NULL. */
const char *excusa(const struct rango *rango, const struct lectura *entorno);

/* La primera capacidad que la fila requiere y de la que el informe no habla, o NULL. */
const char *capacidad_desconocida(const struct rango *rango, const struct lectura *entorno);

/* Qué límite del informe deja menos de lo que pide la fila «necesita», o NULL. */
const char *limite_escaso(const struct rangos *rangos, const struct lectura *entorno);

#endif
