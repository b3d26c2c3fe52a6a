/* Lo que un diagnóstico encuentra, en valores. Las frases se hacen después. */
#ifndef HALLAZGOS_H
#define HALLAZGOS_H

#include "duenos.h"

enum gravedad {
    LIMPIO,
    AVISO,   /* un programa correcto podría hacer lo mismo */
    PROBLEMA /* está mal, sea para lo que sea el programa */
};

enum tipo {
    CRECE,
    MALLOC,
    MMAP,
    HILOS,
    DESCRIPTORES,
    ZOMBIS,
    PILA,
    LIMITE,
    ERROR,
    ARCHIVOS,
    COPIAS,
    RETENIDA,
    PICO,
    ENORMES,
    PEREZOSA,
    TABLAS,
    TIPOS
};

/* Qué se vio. Van de lo que más importa a lo que menos. */
enum forma {
    FALLO,      /* murió, se le negó memoria, o Memcheck vio un error */
    SE_PIERDE,  /* según Memcheck, ya nada apunta a esos bloques */
    SE_ACUMULA, /* subió hasta que terminó, y no lo devolvió */
    AUN_SUBIA,  /* cuando se dejó de mirar */
    DEJO_DE_SUBIR,
    ES_MUCHO,    /* no hace falta que suba */
    SE_DEVOLVIO, /* subió hasta casi terminar, y lo devolvió */
    QUEDO,       /* al salir, sin que se le viera subir */
    QUIZA_SE_PIERDE,
};

struct hallazgo {
    enum tipo tipo;
    enum gravedad gravedad;
    enum forma forma;
    const struct proceso *proceso; /* puede faltar */
    entero pid, procesos;
    entero bytes, cantidad; /* la cantidad es de bloques, hilos, descriptores, zombis o mapeos */
    entero subida, durante; /* en bytes o en unidades, y en milisegundos; 0 si no se sabe */
    entero junto_a;         /* los bytes con los que se compara */
    bool exacto;
    const char *archivo;                  /* en ARCHIVOS y en algún MMAP; puede faltar */
    const struct dueno *dueno;            /* puede faltar */
    const struct error_de_memoria *error; /* solo de Memcheck */
};

struct diagnostico {
    const struct registro *registro;
    enum gravedad conclusion;
    struct hallazgo *hallazgos; /* el peor va primero */
    size_t n;
    const char *sin_ver;         /* por qué no se puede decir que está limpio, o NULL */
    const struct proceso *mayor; /* el que más tuvo pedido; NULL si ninguno llevaba la sonda */
    struct duenos *duenos;       /* los de cada proceso del registro */
};

/* Qué le pasa a un programa. El mismo registro da siempre la misma respuesta. */
struct diagnostico diagnostico_de(const struct registro *registro);

/* No es un programa del sistema, ni el intérprete de un lenguaje. */
bool es_del_usuario(const struct proceso *proceso);

bool es_ajeno(const struct hallazgo *hallazgo); /* ni su programa ni su camino son del usuario */
bool es_memoria_pedida(const struct hallazgo *hallazgo); /* su tipo es CRECE, MALLOC o MMAP */

/* El camino que lleva a un hallazgo; puede estar vacío. */
struct camino camino_del_hallazgo(const struct hallazgo *hallazgo);

/* La señal que mató al comando, o la que sugiere su estado tras una shell; "" si ninguna. */
const char *senal_de(const struct registro *registro);

void anadir(struct diagnostico *d, struct hallazgo hallazgo);
const struct proceso *proceso_con_pid(const struct registro *registro, entero pid);
struct duenos duenos_en(const struct diagnostico *d, const struct proceso *proceso);

/* Los bytes de su memoria privada de los que ya da cuenta algún hallazgo. */
entero explicado(const struct diagnostico *d, const struct proceso *proceso);
bool ya_se_vio(const struct diagnostico *d, const struct proceso *proceso, enum tipo tipo);

/* Un hallazgo con lo que ese dueño tenía al final. */
struct hallazgo hallazgo_del_dueno(const struct dueno *dueno);

#endif
