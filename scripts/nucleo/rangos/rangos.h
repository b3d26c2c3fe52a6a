/* Un archivo de expected/ (docs/formats.md): los rangos de un laboratorio y sus preguntas. */
#ifndef RANGOS_H
#define RANGOS_H

#include "formula.h"

/* «fase | medida», como está escrito y como se busca. */
struct lugar {
    const char *fase, *medida;
    char *fase_llana;
    struct selector selector;
};

struct rango {
    long linea;
    struct lugar lugar;
    struct formula *minimo, *maximo; /* NULL es sin límite */
    const char *texto;               /* o un texto, con sus comillas, o NA */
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
    struct formula *uno; /* cuánto es uno de esos, en la unidad de la clave */
};

/* Lo que un límite del proceso debe dejarle al laboratorio: «memoria 200 MiB». */
struct necesidad {
    char *recurso;
    double cantidad;
    const char *unidad;
};

struct opcion {
    const char *nombre;
    double desde, hasta, paso;
    struct formula *usada; /* cómo se deduce de una salida */
};

struct consejo {
    char *confusion; /* allanada */
    const char *texto;
};

struct error {
    const char *confusion, *consejo;
    struct formula *respuesta;
};

struct pregunta {
    long linea;
    struct lugar lugar;
    struct formula *correcta;
    const char *unidad, *enunciado;
    struct error *errores;
    size_t n_errores;
};

/* Los textos apuntan a los dos contenidos. */
struct rangos {
    struct contenido propio, incluido, confusiones;
    struct rango *filas;
    struct declaracion *declaraciones;
    struct escala *escalas;
    struct definicion *definiciones;
    const char **casos; /* las opciones de otras ejecuciones, para una comprobación en vivo */
    struct lugar *de_la_maquina; /* cifras que ningún rango puede prever */
    struct lugar *con_cambio;    /* cifras que deben llevar su «(+N)» */
    const char **moraleja;       /* las líneas que lee quien supera un reto */
    struct necesidad *necesidades;
    struct opcion *opciones;
    struct pregunta *preguntas;
    struct consejo *consejos;
    size_t n_filas, n_declaraciones, n_definiciones, n_casos, n_de_la_maquina;
    size_t n_opciones, n_preguntas, n_consejos, n_moraleja, n_con_cambio, n_escalas, n_necesidades;
    struct rangos *del_listado; /* los de su listado en el curso, o NULL */
    const char *listado;        /* solo en esos: lo que se le dice a quien trae su salida */
    bool de_un_reto;
    int formato; /* solo tiene las preguntas y las opciones de esas entregas */
    long linea;  /* la de la fila que se está leyendo */
    bool con_controles, de_otro_formato; /* y cómo es */
};


bool abarca(const struct lugar *lugar, const struct lectura *salida, size_t fase);

/* Si una fila «máquina» la declara. Los nombres van allanados; un parámetro es de la fase 0. */
bool es_de_la_maquina(const struct rangos *rangos, const struct lectura *salida, size_t fase,
                      const char *sujeto, const char *clave);

/*
 * Por qué la máquina de ese informe no puede mostrar la fila, o NULL. Da también la primera
 * capacidad de la que el informe no habla, o NULL. Hay que liberar las dos.
 */
char *excusa(const struct rango *rango, const struct lectura *entorno, char **desconocida);

/* La unidad de una clave allanada: "" si es una cuenta, y NULL si el archivo no lo dice. */
const char *unidad_de(const struct rangos *rangos, const char *clave);

/*
 * Qué límite del informe deja menos de lo que pide la fila «necesita», o NULL; hay que liberarlo.
 * Explica lo que falte, y que el laboratorio muera, pero nunca una cifra equivocada. En un reto no
 * omite nada: medio juicio aprobaría a un programa sin haber mirado su resultado.
 */
char *limites_escasos(const struct rangos *rangos, const struct lectura *entorno);

#endif
