/* Lo que consume un proceso con todos sus descendientes. */
#ifndef CONSUMO_H
#define CONSUMO_H

#include "proceso.h"

#include <sys/resource.h>

struct consumo {
    cifra rss, pss; /* sumas, en KiB */
    cifra pico;     /* el mayor que el kernel registra para un solo proceso */
    cifra minflt, majflt, leidos;
    cifra procesos;
    bool con_pss, parcial, terminado;
};

struct consumo consumo_leer(int proc, struct proceso *raiz, bool con_pss);

/* El de un comando que ya terminó, según wait4. */
struct consumo consumo_final(const struct rusage *recursos, bool con_pss);

#endif
