/*
 * Un programa ajeno, vigilado; solo hay uno en marcha cada vez. Si se cae, se cuelga o se
 * desboca, muere con todos sus descendientes y queda anotada la causa. Desde ese primer percance
 * ninguna de estas funciones hace nada, y todas las cifras son NA con esa causa: el juez sigue
 * hasta su FIN sin comprobar nada.
 *
 * Protege de los errores de un alumno, no de un ataque: el programa corre con los permisos del
 * juez.
 */
#ifndef EJECUCION_H
#define EJECUCION_H

#include "censo.h"
#include "datos.h"
#include "percance.h"

#define ORDEN(...) ((const char *const[]){__VA_ARGS__, NULL})

struct ejecucion {
    /* Lo pone el juez. Un límite que se deja en 0 toma el valor entre paréntesis. */
    const char *const *orden; /* ORDEN(programa, "--opción") u ORDEN("valgrind", programa) */
    bool admite_error;        /* un estado distinto de 0 no es un percance */
    int max_segundos;         /* de CPU, entre todos (4); se alarga en una máquina lenta */
    int max_mib;              /* la suma de los RSS y de los archivos (512) */

    /* Desde arrancar. Las dos salidas se van acumulando. */
    pid_t pid;
    struct datos salida, errores;
    int numero;   /* en los apuntes */
    bool relevo;  /* desde la primera medida, ha nacido, acabado o hecho exec algún proceso */
    bool se_cayo; /* el percance es que acabó mal o antes de tiempo, sin que el juez lo parara */

    /* Tras terminar. */
    cifra estado, cpu_ms;
    cifra pico;     /* en KiB: el mayor maxrss de sus procesos, no su suma */
    cifra archivos; /* en KiB: lo más que se le vio en archivos, con los que dejó al acabar */
    cifra procesos; /* los más que se le vieron a la vez */
};

/* De una vez: arrancar, enviar y terminar. La entrada puede ser NULL. */
void ejecutar(struct ejecucion *e, const struct datos *entrada);

/* O como un diálogo: arrancar; enviar, esperar y medir cuantas veces haga falta; y terminar. */
void arrancar(struct ejecucion *e);
void enviar(struct ejecucion *e, const struct datos *entrada);
void esperar_lineas(struct ejecucion *e, cifra lineas); /* en total, desde que arrancó */
void esperar_reposo(struct ejecucion *e);  /* a que lo haya leído todo y sus hilos duerman */
struct muestra medir(struct ejecucion *e); /* espera al reposo, y entonces mide */
void terminar(struct ejecucion *e);        /* cierra su entrada y espera a que acabe */

/* La llama leer_encargo. Desde entonces, al salir no queda nada, tampoco con INT, TERM o HUP. */
void preparar_ejecuciones(void);

#endif
