/* Lo que consume un proceso con todos sus descendientes. */
#ifndef CONSUMO_H
#define CONSUMO_H

#include "instrumentos/lanzador/lanzador.h"
#include "proceso.h"
#include "reloj.h"

/* En KiB, según status. Las tres clases suman el RSS. */
struct memoria {
    cifra rss, anonima, archivo, compartida, swap, virtual;
};

static inline struct memoria memoria_na(int causa)
{
    cifra nada = na(causa);
    return (struct memoria){nada, nada, nada, nada, nada, nada};
}

struct miembro {
    int pid;
    cifra nacimiento;
    char nombre[32];
    struct memoria memoria; /* NA en un zombi, y en quien usa la de otro miembro */
};

struct grupo {
    int proc;
    bool con_pss;
    struct proceso raiz;               /* con un comando es el propio monitor, que no cuenta */
    const struct lanzamiento *comando; /* NULL con --pid */
    struct miembro *miembros;          /* los de la última muestra, de mayor a menor */
    size_t n;
};

struct consumo {
    struct memoria suma;
    cifra pss;
    cifra pico; /* el mayor que el kernel registra para un solo proceso */
    cifra minflt, majflt, leidos;
    cifra procesos;
    bool con_pss, parcial;
    bool con_ocultos; /* /proc no nos deja ver a alguno */
    bool terminado;   /* el comando, o la raíz; pueden quedar descendientes */
};

/* Trae una causa si ya no existe, aunque otro tenga ahora su número. Hay que cerrarlo. */
struct proceso grupo_abrir(const struct grupo *grupo, const struct miembro *miembro);

struct consumo consumo_leer(struct grupo *grupo);

/* El mayor ru_maxrss de los que ya terminaron. */
cifra consumo_pico_recogido(const struct lanzamiento *comando);

static inline cifra cpu_us(void)
{
    return reloj_ns(CLOCK_PROCESS_CPUTIME_ID) / 1000;
}

#endif
