/* Lo que consume un proceso con todos sus descendientes. */
#ifndef CONSUMO_H
#define CONSUMO_H

#include "base/lanzador/lanzador.h"
#include "miembros.h"
#include "proceso.h"
#include "reloj.h"

struct grupo {
    int proc;
    bool con_pss, sin_io;
    const struct lector_de_la_sonda *sonda; /* NULL si no la hay */
    struct proceso raiz;                    /* con un comando es el propio monitor, que no cuenta */
    const struct lanzamiento *comando;      /* NULL con --pid */
    struct miembro *miembros;               /* los de la última muestra, de mayor a menor */
    size_t n;
    cifra mayor_sonda; /* los más KiB que ha ocupado en un proceso */
};

struct consumo {
    struct memoria suma;
    cifra pss;
    cifra pico; /* el mayor que el kernel registra para un solo proceso */
    cifra minflt, majflt, leidos;
    cifra procesos, hilos;
    cifra vivos, sonda; /* los KiB pedidos, según la sonda, y los que ocupa ella */
    struct herencia herencia;
    bool con_pss, parcial;
    bool con_ocultos; /* /proc no nos deja ver a alguno */
    bool terminado;   /* el comando, o la raíz; pueden quedar descendientes */
};

/* Trae una causa si ya no existe, aunque otro tenga ahora su número. Hay que cerrarlo. */
struct proceso grupo_abrir(const struct grupo *grupo, const struct miembro *miembro);

/* Si desde la muestra no ha empezado a terminar, ni ha hecho su primer exec. */
bool grupo_sigue(const struct grupo *grupo, const struct miembro *miembro);

struct consumo consumo_leer(struct grupo *grupo);

/* El mayor ru_maxrss de los que ya terminaron. */
cifra consumo_pico_recogido(const struct grupo *grupo);

static inline cifra cpu_us(void)
{
    return reloj_ns(CLOCK_PROCESS_CPUTIME_ID) / 1000;
}

#endif
